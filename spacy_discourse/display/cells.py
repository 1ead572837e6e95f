"""Users' text as it may be shown: on one line, without control characters, measured in terminal cells."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

_WRAP_IN_CHINESE = re.compile(r"(?<=[\u3001-\u9fff]) (?=[\u3001-\u9fff])")
_PIECE = re.compile(r"[!-\u2e7f]{1,30}|.[，。、；：！？”’）》]?")


def visible(text: str) -> str:
    """Control characters become U+FFFD. Those that only steer the layout, such as its direction, go."""
    if text.isprintable():
        return text
    stand_ins = {"Cc": "\ufffd", "Cs": "\ufffd", "Cf": ""}
    return "".join(" " if c.isspace() else stand_ins.get(unicodedata.category(c), c) for c in text)


def one_line(text: str) -> str:
    return _WRAP_IN_CHINESE.sub("", " ".join(visible(text).split()))


def brief(text: str, span: Sequence[int], limit: int = 24) -> str:
    """The span on one line, without its middle if it is long. The cost does not grow with the span."""
    start, end = span
    if end - start <= limit:
        return one_line(text[start:end])
    return f"{one_line(text[start : start + limit // 2])}…{one_line(text[end - limit // 2 : end])}"


def width(text: str) -> int:
    spacing = (char for char in text if unicodedata.category(char) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def align(rows: Sequence[Sequence[str]], limit: int = 40) -> list[str]:
    """Rows as aligned lines. Empty columns go, and a cell past the limit widens no other."""
    widths = [min(max(map(width, column)), limit) for column in zip(*rows, strict=True)]
    padded = (zip(row, widths, strict=True) for row in rows)
    return ["  ".join(cell + " " * (n - width(cell)) for cell, n in row if n).rstrip() for row in padded]


def fill(pieces: Iterable[str], limit: int) -> Iterator[str]:
    """Lines of whole pieces."""
    line: list[str] = []
    used = 0
    for piece in pieces:
        if line and used + width(piece.rstrip()) > limit:
            yield "".join(line).strip()
            line, used = [], 0
        line.append(piece)
        used += width(piece)
    yield "".join(line).strip()


def wrap(text: str, limit: int) -> list[str]:
    """Break between Chinese characters and between other scripts' words."""
    return list(fill(_PIECE.findall(text), limit))
