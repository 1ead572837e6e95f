"""Users' corrected files as records, each with the place that it came from."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..jobs.decoding import check_decoded, open_text
from ..jobs.files import find_files, shown, suffix
from ..jobs.items import JobError, Problem
from ..jobs.options import Options
from ..results.record import Record, check_record
from .corrected_rows import Texts, read_rows

_MAX_FAULTS_SHOWN = 20


class Correction(NamedTuple):
    place: str
    record: Record


def read_corrections(
    argument: str, layers: Sequence[str] = (), texts: str | None = None, options: Options | None = None
) -> list[Correction]:
    """The records of a file, folder or glob. Rows of CSV are of the one layer named, in `texts`.

    One fault refuses the whole: a model must not quietly learn from less than it was given.
    """
    options = options or Options()
    found: list[Correction | Problem] = []
    documents = None
    for file in find_files([argument]):
        is_table = suffix(file) in ("csv", "tsv")
        if is_table and documents is None:
            if len(layers) != 1 or not texts:
                raise JobError(
                    f"{shown(file)} holds rows, so give their --layer, and the --texts that were analysed."
                )
            documents = Texts(texts, options)
        try:
            with open_text(file, None, options.lang, int) as stream:
                if is_table and documents:
                    rows = read_rows(shown(file), list(stream), layers[0], documents)
                    found += [row if isinstance(row, Problem) else Correction(*row) for row in rows]
                else:
                    found += _read_lines(shown(file), stream)
        except (JobError, UnicodeError, OSError, EOFError) as error:
            found.append(Problem(shown(file), str(error)))
    refuse([item for item in found if isinstance(item, Problem)])
    if not found:
        raise JobError(f"{argument} holds no records or rows.")
    return [item for item in found if isinstance(item, Correction)]


def refuse(faults: Sequence[Problem]) -> None:
    if faults:
        more = len(faults) - _MAX_FAULTS_SHOWN
        lines = [*map(str, faults[:_MAX_FAULTS_SHOWN]), *[f"… and {more} more."] * (more > 0)]
        raise JobError("\n".join([*lines, "Nothing was trained."]))


def _read_lines(name: str, lines: Iterable[str]) -> Iterator[Correction | Problem]:
    for number, line in enumerate(lines, 1):
        # Files that were joined keep their byte-order marks.
        if line := line.lstrip("\ufeff").strip():
            place = f"{name}, line {number}"
            try:
                check_decoded(line, "text")
                check_record(record := json.loads(line, object_hook=_null_empty_labels))
                yield Correction(place, record)
            except json.JSONDecodeError as error:
                yield Problem(place, f"this is not valid JSON ({error.msg}: column {error.colno}).")
            except (ValueError, RecursionError) as error:
                yield Problem(place, str(error))


def _null_empty_labels(entry: Record) -> Record:
    """An emptied label is a null one, as in CSV."""
    return {
        key: None if key in ("label", "subtype") and value == "" else value for key, value in entry.items()
    }
