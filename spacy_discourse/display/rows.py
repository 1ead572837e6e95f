"""Layers as rows of plain values, for pandas and for CSV."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..results.completion import complete
from ..results.extensions import record_view
from ..results.ordering import first_members
from ..results.record import RELATION_LAYERS, Record
from ..results.views import Clauses, find_causes, find_topic_chains
from .docs import each_doc
from .steps import earliest_first

Row = dict[str, Any]
Values = Iterator[tuple[Any, ...]]

# What Excel would run as a formula, or change as a number or a day, behind any guards that it has.
_CHANGED = r"0[0-9]+|[0-9]{12,}|[0-9]+(?:[eE][0-9]+|\.[0-9]*0)|[0-9]{1,2}[-/][0-9]{1,2}"
_NEEDS_GUARD = re.compile(rf"'*+(?:[\t\r\n]|\s*+[=+\-@＝＋－＠]|(?:{_CHANGED})\Z)")


def to_rows(docs: Doc | Iterable[Doc], layer: str) -> list[Row]:
    """A dict per item of the layer, with the keys of `columns(layer)`."""
    names, table = columns(layer), _TABLES[layer]
    rows = []
    for index, doc in enumerate(each_doc(docs)):
        record = record_view(doc)
        doc_id = record.get("id", index)
        if not any(source in record for source in table.sources):
            raise ValueError(f"Document {doc_id!r} has no {layer}: {table.component} has not run on it.")
        rows += [dict(zip(names, (doc_id, *values), strict=True)) for values in table.values(record)]
    return rows


def columns(layer: str) -> list[str]:
    if layer not in _TABLES:
        raise ValueError(f"There is no layer {layer!r}; choose from {', '.join(LAYERS)}.")
    return ["doc_id", *_TABLES[layer].columns]


def csv_cell(value: object) -> str:
    """The value for `csv.writer`, behind an apostrophe if Excel would not take it as text."""
    text = "" if value is None else str(value)
    return f"'{text}" if _NEEDS_GUARD.match(text) and not isinstance(value, float) else text


def read_cell(cell: str) -> str:
    """The text that `csv_cell` was given."""
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def _span(record: Record, span: Sequence[int] | None) -> tuple[Any, ...]:
    return (record["text"][span[0] : span[1]], *span) if span else (None, None, None)


def _words(record: Record, spans: Iterable[Sequence[int]]) -> str:
    return "…".join(record["text"][start:end] for start, end in spans)


def _clauses(record: Record) -> Values:
    return ((number, *_span(record, clause)) for number, clause in enumerate(record["clauses"]))


def _relations(layer: str, record: Record) -> Values:
    for entry in record[layer]:
        if entry["label"] is not None:
            words = entry.get("connectives", ())
            marking = ("none", "partial", "full")[len({start < entry["arg1"][1] for start, _ in words})]
            labels = entry["label"], entry.get("subtype"), *(entry.get("roles") or (None, None))
            arguments = *_span(record, entry["arg1"]), *_span(record, entry["arg2"])
            yield *arguments, *labels, _words(record, words), marking, entry.get("score")


def _causes(record: Record) -> Values:
    for entry in find_causes(record) or ():
        sides = *_span(record, entry["cause"]), *_span(record, entry["effect"])
        yield *sides, _words(record, entry["cue"]), entry["score"]


def _frames(record: Record) -> Values:
    for frame in record["frames"]:
        yield *_span(record, frame["target"]), frame.get("name"), bool(frame.get("core")), frame.get("score")


def _missing_topics(record: Record) -> Values:
    for gap in record["missing_topics"]:
        clause, topic = _span(record, gap["clause"]), _span(record, gap.get("topic"))
        source = gap.get("source") or ("other" if topic[0] else "unstated")
        yield *clause, *topic, source, complete(clause[0], topic[0] or ""), gap.get("score")


def _topic_chains(record: Record) -> Values:
    for number, chain in enumerate(find_topic_chains(record) or ()):
        for position, clause in enumerate(chain["clauses"]):
            yield number, *_span(record, chain["topic"]), position, *_span(record, clause)


def _timeline(record: Record) -> Values:
    timeline, clauses = record["timeline"], Clauses(record)
    firsts = first_members(len(timeline["events"]), timeline.get("same", ()))
    for order, (number, event, time, to_previous) in enumerate(earliest_first(timeline)):
        place = order, to_previous, number, firsts[number]
        facts = event.get("type"), event.get("status"), time.get("value"), *_span(record, time.get("span"))
        clause = _span(record, clauses.around(event["trigger"]))
        yield *place, *_span(record, event["trigger"]), *facts, *clause, event.get("score")


def _times(record: Record) -> Values:
    return ((*_span(record, time["span"]), time.get("value")) for time in record["timeline"].get("times", ()))


class _Table(NamedTuple):
    columns: list[str]
    values: Callable[[Record], Values]
    sources: Sequence[str]
    component: str


def _table(names: str, values: Callable[[Record], Values], sources: str, component: str) -> _Table:
    """`[name]` stands for a span's three columns."""
    expanded = re.sub(r"\[(\w+)\]", r"\1 \1_start \1_end", names)
    return _Table(expanded.split(), values, sources.split(), component)


_RELATION = "[arg1] [arg2] label subtype role1 role2 connectives marking score"
_EVENT = "order to_previous event first_mention [trigger] type status date [time] [clause] score"
_RELATION_COMPONENTS = {
    "implicit_relations": "implicit_relation",
    "explicit_relations": "implicit_relation",
    "compound_relations": "compound_relation",
    "frame_relations": "frame_discourse",
}
_TABLES = {
    "clauses": _table("number [clause]", _clauses, "clauses", "the pipeline"),
    **{
        layer: _table(_RELATION, partial(_relations, layer), layer, component)
        for layer, component in _RELATION_COMPONENTS.items()
    },
    "causes": _table(
        "[cause] [effect] cue score", _causes, " ".join(RELATION_LAYERS), "a relation component"
    ),
    "frames": _table("[target] name core score", _frames, "frames", "frame_discourse"),
    "missing_topics": _table(
        "[clause] [topic] source completed score", _missing_topics, "missing_topics", "missing_topic"
    ),
    "topic_chains": _table(
        "chain [topic] position [clause]", _topic_chains, "missing_topics", "missing_topic"
    ),
    **dict.fromkeys(("timeline", "events"), _table(_EVENT, _timeline, "timeline", "event_timeline")),
    "times": _table("[time] value", _times, "timeline", "event_timeline"),
}
LAYERS = tuple(_TABLES)
