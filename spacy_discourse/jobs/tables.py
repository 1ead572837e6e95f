"""The rows of a CSV file as spreadsheets and people save it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from .columns import find_columns, listed, matching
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


def read_table(
    lines: Iterator[str], options: Options, tabs: bool
) -> Iterator[tuple[int, dict[str, Any] | JobError]]:
    """Each row's first line, with its values by role or with its fault."""
    csv.field_size_limit(_LONGEST_CELL)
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
    """The first line that names the text column, under the separator that gives it the most cells."""
    guesses = []
    for number, line in enumerate(lines, 1):
        for separator in separators:
            dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": f"{separator} " in line}
            guesses.append(_Header(number, next(csv.reader([line], **dialect), []), dialect))
    if fitting := [guess for guess in guesses if matching(guess.names, "text", options.text_column)]:
        return min(fitting, key=lambda guess: (guess.line, -len(guess.names)))
    filled = [
        guess for guess in guesses if any(name.strip(_SEPARATORS + " ") for name in guess.names)
    ] or guesses
    likeliest = next((guess for guess in filled if sum(map(bool, guess.names)) > 1), filled[0])
    raise JobError(
        f"no header has a column {options.text_column or 'text'!r}; line {likeliest.line} has "
        f"{listed(likeliest.names)}. Name the column with --text-column, or add a header."
    )


def _rows(
    lines: Iterable[tuple[int, str]], dialect: dict[str, Any]
) -> Iterator[tuple[int, list[str] | JobError]]:
    """After a stray quotation mark, reading starts again on the next line, so it swallows no other rows."""
    source = iter(lines)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while numbered := again.popleft() if again else next(source, None):
            taken.append(numbered)
            yield numbered[1]

    while True:
        try:
            for cells in csv.reader(feed(), strict=True, **dialect):
                yield taken[0][0], cells
                taken.clear()
            return
        except csv.Error as error:
            yield (
                taken[0][0],
                JobError(f'a quotation mark is unclosed or stray ({error}). Inside a cell, write "".'),
            )
            again.extendleft(reversed(taken[1:]))
            taken.clear()
