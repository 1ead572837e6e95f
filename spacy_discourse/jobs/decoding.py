"""From a file's bytes to its text."""

import gzip
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import chardet

from .files import STDIN, is_gzip
from .items import JobError

SAMPLE_BYTES = 200_000
_CHINESE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5hkscs")
# Almost any bytes are valid cp1252, so it would turn a damaged Chinese file into nonsense without an error.
_WESTERN = (*_CHINESE, "cp1252")
_SURROGATE = re.compile("[\ud800-\udfff]")


class _Stream(io.RawIOBase):
    """`head` and then `rest`, so that a pipe's first bytes can be both sampled and read."""

    def __init__(self, head: bytes, rest: Any, on_read: Callable[[int], object]) -> None:
        self._head, self._rest, self._on_read = io.BytesIO(head), rest, on_read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._head.readinto(buffer) or self._rest.readinto1(buffer)
        self._on_read(count)
        return count


@contextmanager
def open_text(
    file: str, encoding: str | None, lang: str | None, on_read: Callable[[int], object]
) -> Iterator[io.TextIOWrapper]:
    """Line ends are kept. Bad bytes become surrogates, so `check_decoded` refuses only their record.

    `on_read` hears how many of the file's bytes each read took.
    """
    with ExitStack() as stack:
        source = sys.stdin.buffer if file == STDIN else stack.enter_context(open(file, "rb"))
        stream: Any = source
        if is_gzip(file):
            # Only the packed bytes can be compared with the file's size.
            stream, on_read = gzip.GzipFile(fileobj=io.BufferedReader(_Stream(b"", source, on_read))), int
        head = stream.read(SAMPLE_BYTES)
        candidates = _WESTERN if lang == "en" else _CHINESE
        found = chardet.detect(
            head, include_encodings=candidates, no_match_encoding="utf-8", compat_names=False
        )
        if not (encoding := encoding or found["encoding"]):
            raise JobError(
                f"this is a binary file ({found['mime_type']}), not text. Save it as text, CSV or JSONL."
            )
        # Reading past the end would wait for a second Ctrl-D.
        rest = stream if len(head) == SAMPLE_BYTES else io.BytesIO()
        whole = io.BufferedReader(_Stream(head, rest, on_read))
        yield io.TextIOWrapper(whole, encoding, errors="surrogateescape", newline="")


def check_decoded(text: str, encoding: str) -> None:
    if bad := _SURROGATE.search(text):
        before = text[max(0, bad.start() - 10) : bad.start()]
        raise JobError(
            f"what follows {before!r} is not valid {encoding}. Repair it, or name the right --encoding."
        )
