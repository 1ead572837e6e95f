"""The rows of a CSV file as spreadsheets and people save it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from .columns import count_roles, find_columns, listed, matching
from .items import JobError
from .options import Options

_SEPARATORS = ",\t;|，"
_HEADER_WITHIN_LINES = 50
# A cell may be a book, but a quotation mark that is never closed must not draw a whole corpus into memory.
_LONGEST_CELL = 20_000_000


class _Header(NamedTuple):
    line: int
    names: list[str]
    dialect: dict[str, Any]

    @property
    def width(self) -> int:
        return sum(bool(name.strip(_SEPARATORS + " ")) for name in self.names)


def read_table(
    lines: Iterator[str], options: Options, tabs: bool
) -> Iterator[tuple[int, dict[str, Any] | JobError]]:
    """Each row's first line, with its values by role or with its fault."""
    csv.field_size_limit(_LONGEST_CELL)
    # Files that were joined keep their byte-order marks.
    lines = (line.removeprefix("\ufeff") for line in lines)
    first = list(islice(lines, _HEADER_WITHIN_LINES))
    if not "".join(first).strip():
        return
    header = _find_header(first, options, "\t" + _SEPARATORS if tabs else _SEPARATORS)
    columns, width = find_columns(header.names, options), len(header.names)
    for line, cells in _rows(islice(enumerate(chain(first, lines), 1), header.line, None), header.dialect):
        if isinstance(cells, JobError):
            yield line, cells
        elif not "".join(cells).strip() or cells == header.names:
            continue
        elif "".join(cells[width:]).strip() or len(cells) <= columns["text"]:
            hint = f"A cell that holds {header.dialect['delimiter']!r} or a line break needs quotation marks."
            yield line, JobError(f"the header has {width} cells and this row has {len(cells)}. {hint}")
        else:
            yield line, {role: cells[index] for role, index in columns.items() if index < len(cells)}


def _find_header(lines: list[str], options: Options, separators: str) -> _Header:
    """Of the lines that name the text column, the first to name the most roles."""
    guesses, fitting, widest = [], [], dict.fromkeys(separators, 0)
    for number, line in enumerate(lines, 1):
        for separator in separators:
            dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": f"{separator} " in line}
            guesses.append(guess := _Header(number, next(csv.reader([line], **dialect), []), dialect))
            # A title is narrower than the header below it. Prose is full of "，", so that shows nothing.
            is_below_titles = guess.width > widest[separator] and not (separator == "，" and widest["，"])
            if is_below_titles and matching(guess.names, "text", options.text_column):
                fitting.append(guess)
            widest[separator] = max(widest[separator], guess.width)
    if fitting:
        return min(fitting, key=lambda guess: (-count_roles(guess.names, options), guess.line, -guess.width))
    likeliest = max(guesses, key=lambda guess: min(guess.width, 2))
    raise JobError(
        f"no header has a column {options.text_column or 'text'!r}; line {likeliest.line} has "
        f"{listed(likeliest.names)}. Name the column with --text-column, or add a header."
    )


def _rows(
    lines: Iterable[tuple[int, str]], dialect: dict[str, Any]
) -> Iterator[tuple[int, list[str] | JobError]]:
    """After a stray quotation mark, reading starts again on the next line, so it swallows no other rows."""
    source, tabs = iter(lines), dialect["delimiter"] == "\t"
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while numbered := again.popleft() if again else next(source, None):
            taken.append(numbered)
            yield numbered[1]

    while True:
        try:
            for cells in csv.reader(feed(), strict=True, **dialect):
                if tabs and len(cells) > 1 and _look_like_rows(taken, len(cells)):
                    raise csv.Error("the lines up to the next one look like rows")
                yield taken[0][0], cells
                taken.clear()
            return
        except csv.Error as error:
            number, line = taken[0]
            fault = JobError(f'a quotation mark is unclosed or stray ({error}). Inside a cell, write "".')
            # Most programs write tab-separated text without quoting, so paired marks are part of the text.
            yield number, line.rstrip("\r\n").split("\t") if tabs and not line.count('"') % 2 else fault
            again.extendleft(reversed(taken[1:]))
            taken.clear()


def _look_like_rows(lines: list[tuple[int, str]], width: int) -> bool:
    return len(lines) > 1 and all(line.count("\t") == width - 1 for _, line in lines)
