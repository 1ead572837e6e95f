"""From the command's arguments to the files that it reads."""

import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from .items import JobError

STDIN = "-"
# By suffix, the formats that are both read and written.
RECORD_FORMATS = {"jsonl": "jsonl", "ndjson": "jsonl", "json": "jsonl", "csv": "csv"}


def find_files(
    arguments: Sequence[str], output: os.stat_result | None = None, resume: bool = False
) -> list[str]:
    """In the arguments' order, and sorted within a folder or pattern. The output is never among them."""

    def is_output(file: str) -> bool:
        if output is None or not os.path.exists(file) and file != STDIN:
            return False
        return os.path.samestat(os.stat(0 if file == STDIN else file), output)

    files = []
    for argument in arguments:
        if is_output(argument):
            # The second time round, the shell expands *.jsonl to the output too.
            if resume:
                continue
            raise JobError(f"{shown(argument)} is both an input and the output. Write the output elsewhere.")
        found = [file for file in _expand(argument) if not is_output(file)]
        if not found:
            fault = "the folder holds no files" if os.path.isdir(argument) else "no such file or folder"
            raise JobError(f"{shown(argument)}: {fault}.")
        files += found
    if not files:
        raise JobError("The only input is the output. Write the output elsewhere.")
    return files


def _expand(argument: str) -> list[str]:
    is_literal = argument == STDIN or os.path.exists(argument)
    matches = [argument] if is_literal else sorted(glob.glob(argument, recursive=True))
    # `**` matches a folder and also the files in it.
    return list(dict.fromkeys(file for match in matches for file in _walk(match, frozenset())))


def _walk(path: str, above: frozenset[str]) -> Iterator[str]:
    """Hidden files and links that lead in a circle are passed over."""
    if path == STDIN or not os.path.isdir(path):
        yield path
    elif (real := os.path.realpath(path)) not in above:
        for name in sorted(os.listdir(path)):
            if not name.startswith("."):
                yield from _walk(os.path.join(path, name), above | {real})


def is_regular(file: str) -> bool:
    """False for a pipe, which has no size and can be read only once."""
    return file != STDIN and os.path.isfile(file)


def is_gzip(file: str | Path) -> bool:
    return str(file).lower().endswith(".gz")


def suffix(file: str | Path) -> str:
    """`csv` for both news.CSV and news.csv.gz."""
    return Path(str(file).lower().removesuffix(".gz")).suffix.removeprefix(".")


def shown(file: str) -> str:
    """A name that can be written as UTF-8, whatever bytes it holds."""
    return "standard input" if file == STDIN else os.fsencode(file).decode("utf-8", "backslashreplace")
