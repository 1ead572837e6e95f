"""The documents of a file, one at a time."""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from ..results.dates import read_date
from .decoding import check_decoded, open_text
from .files import RECORD_FORMATS, STDIN, shown, suffix
from .items import Document, Item, JobError, Problem
from .json_lines import read_json_lines
from .options import Options
from .splitting import PART_LENGTH, split_stream
from .tables import read_table

_FORMAT_OF_SUFFIX = {**RECORD_FORMATS, "tsv": "csv"}


def input_format(file: str, options: Options) -> str:
    return options.input_format or _FORMAT_OF_SUFFIX.get(suffix(file), "text")


def read_documents(
    file: str, options: Options, max_length: int, on_read: Callable[[int], object] = int
) -> Iterator[Item]:
    """No document is longer than `max_length`. A fault is an item too, so that it is reported in its turn."""
    name, kind = shown(file), input_format(file, options)
    try:
        with open_text(file, options.encoding, options.lang, on_read) as stream:
            if kind == "text":
                start = Document(
                    name, stream.read(max_length + 2), None if file == STDIN else name, options.date
                )
                start = replace(start, text=start.text.removeprefix("\ufeff"))
                documents = _parts(start, iter(lambda: stream.read(PART_LENGTH), ""), max_length)
                yield from (_checked(document, stream.encoding) for document in documents)
            else:
                yield from _records(stream, file, options, max_length)
    except JobError as error:
        yield Problem(name, str(error))
    except UnicodeError as error:
        yield Problem(name, f"reading stopped ({error}). Repair the file, or name the right --encoding.")
    except (OSError, EOFError, zlib.error) as error:
        yield Problem(name, f"reading stopped: {getattr(error, 'strerror', None) or error}.")


def _records(stream: io.TextIOWrapper, file: str, options: Options, max_length: int) -> Iterator[Item]:
    name = shown(file)
    if input_format(file, options) == "csv":
        rows = read_table(stream, options, tabs=suffix(file) == "tsv")
    else:
        rows = read_json_lines(stream, options)
    for count, (line, values) in enumerate(rows, 1):
        place = f"{name}, line {line}"
        item = _document(
            place, values, count if file == STDIN else f"{name}#{count}", options, stream.encoding
        )
        yield from [item] if isinstance(item, Problem) else _parts(item, (), max_length)


def _document(
    place: str, values: dict[str, Any] | JobError, default_id: str | int, options: Options, encoding: str
) -> Item:
    if isinstance(values, JobError):
        return Problem(place, str(values))
    try:
        # str(): JSON may hold 20240305 as a number.
        day = read_date(None if values.get("date") is None else str(values["date"]))
    except ValueError as error:
        return Problem(place, str(error))
    key = default_id if values.get("id") in (None, "") else values["id"]
    return _checked(Document(place, values["text"], key, day or options.date, values.get("offset")), encoding)


def _parts(start: Document, more: Iterable[str], max_length: int) -> Iterator[Document]:
    if len(start.text) <= max_length:
        yield start
        return
    for offset, text in split_stream(chain([start.text], more), min(max_length, PART_LENGTH)):
        offset += start.offset or 0
        yield replace(start, place=f"{start.place}, from character {offset}", text=text, offset=offset)


def _checked(document: Document, encoding: str) -> Item:
    try:
        check_decoded(document.text, encoding)
        check_decoded(str(document.id), encoding)
    except JobError as error:
        return Problem(document.place, str(error))
    return document
