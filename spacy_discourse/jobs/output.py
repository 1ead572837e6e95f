"""Where results go: a stream, or a file that a later run can continue."""

import gzip
import os
import sys
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .checkpoint import Checkpoint
from .files import is_gzip
from .items import JobError, Outcome, Problem

_SECONDS_BETWEEN_CHECKPOINTS = 1.0


class Output:
    """Without a path, nothing is kept for a resume."""

    def __init__(self, stream: BinaryIO, state: Checkpoint, path: Path | None = None) -> None:
        self.stream, self.state, self.path = stream, state, path
        self._saved_at = 0.0

    def start(self, opening: bytes) -> None:
        if not self.state.size:
            self._write(opening)

    def add(self, outcomes: Sequence[Outcome]) -> None:
        self._write(b"".join(outcome for outcome in outcomes if isinstance(outcome, bytes)))
        self.state.items += len(outcomes)
        self.state.problems += sum(isinstance(outcome, Problem) for outcome in outcomes)
        if time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_CHECKPOINTS:
            self._save()

    def finish(self, closing: bytes) -> None:
        self._write(closing)
        self.state.finished = True
        self._save()

    def _write(self, data: bytes) -> None:
        if data and self.path and is_gzip(self.path):
            # One member per batch, so the file is whole at every checkpoint.
            data = gzip.compress(data, mtime=0)
        rest = memoryview(data)
        while rest:  # On a disk that fills up, a write takes only what fits, and the next one fails.
            rest = rest[self.stream.write(rest) :]
        self.stream.flush()
        self.state.size += len(data)
        self.state.crc = zlib.crc32(data, self.state.crc)

    def _save(self) -> None:
        if self.path:
            os.fsync(self.stream.fileno())
            self.state.write(self.path)
            self._saved_at = time.monotonic()


def existing_output(path: Path | None) -> os.stat_result | None:
    """The file that results go to, be it by the shell's redirection."""
    with suppress(OSError):
        target = path or sys.stdout.fileno()
        if os.path.isfile(target):
            return os.stat(target)
    return None


def check_free(path: Path, resume: bool, overwrite: bool) -> None:
    if path.is_dir():
        raise JobError(f"{path} is a folder, and --output takes a file.")
    if path.is_file() and not (resume or overwrite):
        raise JobError(f"{path} exists. Continue it with --resume, or replace it with --overwrite.")


@contextmanager
def open_output(path: Path | None, job: dict[str, str], resume: bool) -> Iterator[Output]:
    if path is None:
        yield Output(sys.stdout.buffer, Checkpoint(job))
        return
    is_device = path.exists() and not path.is_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    # Append mode creates the file without emptying it, which must wait for the lock.
    with path.open("ab" if is_device else "a+b", buffering=0) as file:
        if is_device:
            yield Output(file, Checkpoint(job))
            return
        _lock(file, path)
        state = _resumed(file, path, job) if resume and path.stat().st_size else Checkpoint(job)
        if not state.finished:
            file.truncate(state.size)
            state.write(path)
        yield Output(file, state, path)


def _lock(file: BinaryIO, path: Path) -> None:
    """The lock ends with the process, however that ends."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise JobError(f"Another run is writing {path}.") from None


def _resumed(file: BinaryIO, path: Path, job: dict[str, str]) -> Checkpoint:
    state = Checkpoint.read(path)
    changed = [name for name in job if job[name] != state.job.get(name)]
    file.seek(0)
    crc, left = 0, state.size
    while left and (block := file.read(min(left, 1 << 20))):
        crc, left = zlib.crc32(block, crc), left - len(block)
    if left or crc != state.crc or state.finished and file.read(1):
        changed.append("the output")
    if changed:
        raise JobError(
            f"Cannot resume {path}: {' and '.join(changed)} changed. Undo that, or start over: --overwrite."
        )
    return state
