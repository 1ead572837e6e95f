"""Typed results from the record's entries. They are built on each access, so no Span can go stale."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from spacy.tokens import Doc, Span

from .completion import complete
from .record import event_order
from .types import Event, Frame, MissingTopic, Relation, Time, Timeline

Entry = Mapping[str, Any]


def build_span(doc: Doc, offsets: Sequence[int]) -> Span:
    """The fewest tokens that cover the characters."""
    span = doc.char_span(offsets[0], offsets[1], alignment_mode="expand")
    if span is None:
        raise ValueError(f"Characters {offsets[0]} to {offsets[1]} are not in this Doc.")
    return span


def build_relation(doc: Doc, entry: Entry) -> Relation:
    return Relation(
        arg1=build_span(doc, entry["arg1"]),
        arg2=build_span(doc, entry["arg2"]),
        label=entry["label"],
        subtype=entry.get("subtype"),
        roles=tuple(entry["roles"]) if entry.get("roles") else None,
        score=entry.get("score"),
        scores=MappingProxyType(entry.get("scores", {})),
        connectives=tuple(build_span(doc, word) for word in entry.get("connectives", ())),
    )


def build_frame(doc: Doc, entry: Entry) -> Frame:
    return Frame(
        build_span(doc, entry["target"]), entry.get("name"), entry.get("score"), bool(entry.get("core"))
    )


def build_missing_topic(doc: Doc, entry: Entry) -> MissingTopic:
    clause = build_span(doc, entry["clause"])
    topic = build_span(doc, entry["topic"]) if entry.get("topic") else None
    source = entry.get("source") or ("other" if topic else "unstated")
    completed = complete(clause.text, topic.text if topic else "")
    return MissingTopic(clause, topic, source, entry.get("score"), completed)


def build_timeline(doc: Doc, entry: Entry, clauses: Sequence[Sequence[int]]) -> Timeline:
    times = tuple(Time(build_span(doc, time["span"]), time.get("value")) for time in entry.get("times", ()))
    starts = [start for start, _ in clauses]
    chains: dict[int, list[Event]] = {}
    for members in entry.get("same", ()):
        chains.update(dict.fromkeys(members, []))  # noqa: RUF024 (the mentions share one list)
    events = []
    for index, item in enumerate(entry["events"]):
        holder = bisect_right(starts, item["trigger"][0]) - 1
        chain = chains.get(index, [])
        event = Event(
            trigger=build_span(doc, item["trigger"]),
            type=item.get("type"),
            status=item.get("status"),
            time=None if item.get("time") is None else times[item["time"]],
            score=item.get("score"),
            clause=build_span(doc, clauses[holder] if holder >= 0 else item["trigger"]),
            _chain=chain,
        )
        chain.append(event)
        events.append(event)
    return Timeline(tuple(events), times, event_order(entry))
