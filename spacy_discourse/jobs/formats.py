"""The output formats. Each is an opening, one piece per document and a closing."""

import csv
import io
import json
from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..display import html, rows, terminal
from ..results.extensions import record_view, stored
from .files import RECORD_FORMATS, suffix
from .items import JobError
from .options import Options

_FORMAT_OF_SUFFIX = {**RECORD_FORMATS, "html": "html", "htm": "html", "txt": None, "": None}


def choose_format(format: str | None, layer: str | None, output: Path | None) -> str:
    named = suffix(output) if output else ""
    if not format and named not in _FORMAT_OF_SUFFIX:
        raise JobError(f"There is no .{named} output. Use .txt, .jsonl, .html or .csv, or name a --format.")
    format = format or _FORMAT_OF_SUFFIX[named] or ("csv" if layer else "text")
    if layer and format != "csv":
        raise JobError(f"--layer chooses the rows of --format csv, and the format is {format}.")
    if format == "csv" and layer not in rows.LAYERS:
        fault = f"There is no layer {layer!r}" if layer else "--format csv needs a --layer"
        raise JobError(f"{fault}; choose from {', '.join(rows.LAYERS)}.")
    return format


def check_layer(nlp: Language, options: Options) -> None:
    """Refuse a layer that the model does not make once, and not for every document."""
    if options.layer:
        try:
            rows.to_rows(nlp(""), options.layer)
        except ValueError:
            raise JobError(f"This model ({', '.join(nlp.pipe_names)}) makes no {options.layer}.") from None


def opening_text(options: Options, title: str) -> str:
    if options.layer:
        # Without the byte-order mark, Excel does not read the file as UTF-8.
        return "\ufeff" + _csv_lines([rows.columns(options.layer)])
    return html.page_start(options.labels, title) if options.format == "html" else ""


def closing_text(options: Options) -> str:
    return html.page_end() if options.format == "html" else ""


def format_document(doc: Doc, number: int, options: Options) -> str:
    """`number` counts the job's items from 0."""
    if options.layer:
        return _table(doc, options.layer)
    if options.format == "jsonl":
        return json.dumps(record_view(doc), ensure_ascii=False) + "\n"
    if options.format == "html":
        return html.format_doc(doc, options.labels, number)
    return "\n" * (number > 0) + _heading(doc) + terminal.format_doc(doc, options.labels) + "\n"


def _heading(doc: Doc) -> str:
    key, offset = stored(doc).get("id"), stored(doc).get("offset")
    names = [] if key is None else ["".join(char if char.isprintable() else " " for char in str(key))]
    names += [] if offset is None else [f"from character {offset}"]
    return f"==> {', '.join(names)} <==\n" if names else ""


def _table(doc: Doc, layer: str) -> str:
    """Rows have no text of their own to count from, so a part's offsets count from the start of the whole."""
    offset = stored(doc).get("offset") or 0
    return _csv_lines(
        [
            value + offset if name.endswith(("_start", "_end")) and value is not None else value
            for name, value in row.items()
        ]
        for row in rows.to_rows(doc, layer)
    )


def _csv_lines(table: Iterable[Iterable[object]]) -> str:
    lines = io.StringIO()
    csv.writer(lines).writerows(map(rows.csv_cell, row) for row in table)
    return lines.getvalue()
