"""Rows that `analyze --format csv` wrote and a user edited, as records that are labelled in places."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..display.rows import read_cell
from ..jobs.documents import read_documents
from ..jobs.files import find_files, suffix
from ..jobs.items import Document, JobError, Problem
from ..jobs.options import Options
from ..jobs.tables import read_table
from ..models.items import NOTHING
from ..results.record import RELATION_LAYERS, Record, check_record

# spaCy's default, past which `analyze` cuts a text into parts.
_MAX_LENGTH = 1_000_000
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}

Row = dict[str, str]


class Texts:
    """The analysed documents, by the id that their rows carry."""

    def __init__(self, argument: str, options: Options) -> None:
        self._parts: dict[str, list[Document]] = defaultdict(list)
        self._unread: list[Problem] = []
        for file in find_files([argument]):
            for item in read_documents(file, options, _MAX_LENGTH):
                if isinstance(item, Problem):
                    self._unread.append(item)
                else:
                    self._parts[str(item.id).strip()].append(item)
        if not self._parts:
            raise JobError(f"--texts holds no documents. {' '.join(map(str, self._unread[:1]))}")

    def find(self, key: str, offset: int) -> Document:
        """The document, or the part of a long one that holds the offset."""
        parts = self._parts.get(key)
        if not parts:
            unread = f" One was left out: {self._unread[0]}" if self._unread else ""
            raise JobError(
                f"--texts has no document {key!r}; its first is {next(iter(self._parts))!r}.{unread}"
            )
        if len({part.offset for part in parts}) < len(parts):
            raise JobError(f"several documents in --texts have the id {key!r}.")
        return next((part for part in reversed(parts) if (part.offset or 0) <= offset), parts[0])


def read_rows(
    name: str, lines: list[str], layer: str, texts: Texts
) -> Iterator[tuple[str, Record] | Problem]:
    """Each faulty row, and then a record per document, with the place of its first row."""
    if layer not in _LAYOUTS:
        raise JobError(f"rows of {layer} cannot be learned; those of {', '.join(_LAYOUTS)} can.")
    layout = _LAYOUTS[layer]
    entries: dict[Document, dict[tuple[int, ...], tuple[int, Record]]] = defaultdict(dict)
    for line, row in _table(lines, layout, tabs=suffix(name) == "tsv").items():
        try:
            if isinstance(row, JobError):
                raise row
            anchor = f"{layout.spans[0]}_start"
            document = texts.find(row["doc_id"], _number(row, anchor) if row.get(anchor) else 0)
            entry = layout.entry(row, document)
            # A gap's empty source says that there is no gap, which a record has no way to say.
            check_record(_record(document, layer, [entry | {"source": entry.get("source") or None}]))
            spans = tuple(end for span in layout.spans for end in entry[span])
            first_line, first = entries[document].setdefault(spans, (line, entry))
            if first != entry:
                raise JobError(f"line {first_line} labels the same words otherwise.")
        except ValueError as error:
            yield Problem(f"{name}, line {line}", str(error).removeprefix(f"{layer}[0]: "))
    for document, found in entries.items():
        line = min(line for line, _ in found.values())
        yield f"{name}, line {line}", _record(document, layer, [found[spans][1] for spans in sorted(found)])


def _record(document: Document, layer: str, entries: list[Record]) -> Record:
    head = {"id": document.id, "date": document.date and document.date.isoformat(), "text": document.text}
    return head | {layer: {"events": entries} if layer == "timeline" else entries, "partial": [layer]}


def _table(lines: list[str], layout: "_Layout", tabs: bool) -> dict[int, Row | JobError]:
    """Each row's cells by its line. `read_table` gives one column at a time, wherever it was moved to."""
    required = ["doc_id", *layout.spans, layout.label]
    offsets = [f"{span}_{end}" for span in layout.spans for end in ("start", "end")]
    rows: dict[int, Row | JobError] = {}
    for name in (*required, *offsets, *layout.others):
        try:
            column = list(
                read_table(iter(lines), Options(text_column=name, id_column="", date_column=""), tabs)
            )
        except JobError:
            if name in required:
                raise JobError(
                    f"rows of this --layer need one column each for {', '.join(required)}."
                ) from None
            continue
        for line, cell in column:
            if isinstance(cell, JobError):
                rows[line] = cell
            elif isinstance(row := rows.setdefault(line, {}), dict):
                row[name] = read_cell(cell["text"]).strip()
    return rows


def _number(row: Row, name: str) -> int:
    """pandas writes 7.0 for 7 in a column that has gaps."""
    digits = row.get(name, "").removesuffix(".0")
    if not digits.isdecimal():
        raise JobError(f"{name} is {row.get(name, '')!r}, not a whole number.")
    return int(digits)


def _span(row: Row, name: str, document: Document) -> list[int]:
    """By the offsets, or else by the words if they occur only once."""
    words, text = row[name], document.text
    if not row.get(f"{name}_start") and not row.get(f"{name}_end"):
        if not words or text.count(words) != 1:
            fault = (
                f"{words[:30]!r} occurs {text.count(words)} times in its document" if words else "is empty"
            )
            raise JobError(f"{name} {fault}, and has no offsets.")
        return [text.index(words), text.index(words) + len(words)]
    start, end = (_number(row, f"{name}_{side}") - (document.offset or 0) for side in ("start", "end"))
    if words and _letters(words) != _letters(text[start:end]):
        raise JobError(
            f"{name} is {words[:30]!r}, but the document has {text[start:end][:30]!r} at its offsets. "
            "To change the words, empty the offsets."
        )
    return [start, end]


def _letters(text: str) -> str:
    """Spreadsheets change line breaks and quotation marks, and lose the symbols that their encoding lacks."""
    return "".join(filter(str.isalnum, text))


def _relation(row: Row, document: Document) -> Record:
    roles = [row.get("role1"), row.get("role2")]
    if row["label"] and any(roles) and not all(roles):
        raise JobError("give both role1 and role2, or neither.")
    labels = {"label": row["label"] or None, "subtype": row.get("subtype") or None}
    return (
        {side: _span(row, side, document) for side in ("arg1", "arg2")}
        | labels
        | {"roles": roles if all(roles) else None}
    )


def _frame(row: Row, document: Document) -> Record:
    frame: Record = {"target": _span(row, "target", document), "name": row["name"] or None}
    if core := row.get("core"):
        if core.lower() not in _BOOLEANS:
            raise JobError(f"core is {core!r}, not True or False.")
        frame["core"] = _BOOLEANS[core.lower()]
    return frame


def _gap(row: Row, document: Document) -> Record:
    """A topic that was typed over is its last mention before the clause."""
    clause, words = _span(row, "clause", document), row.get("topic")
    if not row["source"] or not words:
        return {"clause": clause, "topic": None, "source": "unstated" if row["source"] else NOTHING}
    try:
        topic = _span(row, "topic", document)
    except JobError:
        if (start := document.text.rfind(words, 0, clause[0])) < 0:
            raise JobError(f"the topic {words[:30]!r} does not occur before its clause.") from None
        topic = [start, start + len(words)]
    return {"clause": clause, "topic": topic, "source": row["source"]}


def _event(row: Row, document: Document) -> Record:
    labels = {name: row.get(name) or None for name in ("type", "status")}
    return {"trigger": _span(row, "trigger", document), **labels}


class _Layout(NamedTuple):
    entry: Callable[[Row, Document], Record]
    spans: tuple[str, ...]
    label: str
    others: tuple[str, ...]


_LAYOUTS = {
    **dict.fromkeys(
        RELATION_LAYERS, _Layout(_relation, ("arg1", "arg2"), "label", ("subtype", "role1", "role2"))
    ),
    "frames": _Layout(_frame, ("target",), "name", ("core",)),
    "missing_topics": _Layout(_gap, ("clause",), "source", ("topic", "topic_start", "topic_end")),
    "timeline": _Layout(_event, ("trigger",), "type", ("status",)),
}
