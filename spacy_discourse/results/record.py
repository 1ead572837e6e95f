"""The JSON record: its layers, and the rules that a valid one keeps."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from ..text.times import bounds
from .dates import read_date
from .ordering import EventOrder

Record = dict[str, Any]

VERSION = 1
RELATION_LAYERS = ("implicit_relations", "explicit_relations", "compound_relations", "frame_relations")
LAYERS = ("clauses", *RELATION_LAYERS, "frames", "missing_topics", "timeline")


class RecordError(ValueError):
    """A record that breaks the format."""


def is_complete(record: Mapping[str, Any], layer: str) -> bool:
    """Whether what the layer lacks is known to be absent from the text."""
    return record.get(layer) is not None and layer not in record.get("partial", ())


def event_order(timeline: Mapping[str, Any]) -> EventOrder:
    values = [
        timeline["times"][e["time"]].get("value") if e.get("time") is not None else None
        for e in timeline["events"]
    ]
    intervals = [bounds(value) if value else None for value in values]
    return EventOrder(len(values), timeline.get("order", ()), timeline.get("same", ()), intervals)


def check_record(record: Any) -> None:
    """Raise a RecordError that names the first fault and its place."""
    if not isinstance(record, Mapping) or not isinstance(record.get("text"), str):
        raise RecordError("a record is a JSON object with a string under 'text'")
    if record.get("version", VERSION) != VERSION:
        raise RecordError(
            f"record version {record['version']!r} is unknown; this release reads version {VERSION}"
        )
    place = "date"
    try:
        read_date(record.get("date"))
        for place, check, entry in _entries(record):  # noqa: B007 (the message below names the place)
            check(entry, record)
    except KeyError as error:
        raise RecordError(f"{place}: {error} is missing") from None
    except (ValueError, TypeError, AttributeError, IndexError) as error:
        raise RecordError(f"{place}: {error}") from None


def _entries(record: Mapping[str, Any]) -> Iterator[tuple[str, Callable[[Any, Any], None], Any]]:
    checks = {"clauses": _check_span, "frames": _check_frame, "missing_topics": _check_topic}
    for layer in LAYERS:
        entries = record.get(layer)
        if entries is not None and layer == "timeline":
            yield layer, _check_timeline, entries
        elif entries is not None:
            yield layer, _check_list, entries
            for index, entry in enumerate(entries):
                yield f"{layer}[{index}]", checks.get(layer, _check_relation), entry
    yield "clauses", _check_sequence, record.get("clauses") or ()
    yield "partial", _check_list, record.get("partial", ())


def _check_list(entries: Any, _: Any) -> None:
    if not isinstance(entries, list | tuple):
        raise ValueError("it must be a list")


def _check_span(span: Any, record: Mapping[str, Any]) -> None:
    is_pair = isinstance(span, list | tuple) and len(span) == 2 and all(type(end) is int for end in span)
    if not is_pair or not 0 <= span[0] < span[1] <= len(record["text"]):
        raise ValueError(f"{span!r} is not a [start, end] inside the text's {len(record['text'])} characters")
    if record["text"][span[0] : span[1]].isspace():
        raise ValueError(f"{span!r} holds only white space")


def _check_sequence(spans: Any, _: Any) -> None:
    for first, second in pairwise(spans):
        if first[1] > second[0]:
            raise ValueError(f"{list(first)} must end before {list(second)} starts")


def _check_label(label: Any) -> None:
    if label is not None and not (isinstance(label, str) and label):
        raise ValueError(f"the label {label!r} is not a word")


def _check_relation(relation: Any, record: Mapping[str, Any]) -> None:
    for span in (relation["arg1"], relation["arg2"], *relation.get("connectives", ())):
        _check_span(span, record)
    _check_sequence([relation["arg1"], relation["arg2"]], record)
    _check_label(relation["label"])
    _check_label(relation.get("subtype"))
    roles = relation.get("roles")
    if roles is not None and not (
        isinstance(roles, list | tuple) and [type(role) for role in roles] == [str, str]
    ):
        raise ValueError("roles must be two words")


def _check_frame(frame: Any, record: Mapping[str, Any]) -> None:
    _check_span(frame["target"], record)
    _check_label(frame.get("name"))


def _check_topic(gap: Any, record: Mapping[str, Any]) -> None:
    _check_span(gap["clause"], record)
    _check_label(gap.get("source"))
    if gap.get("topic") is not None:
        _check_span(gap["topic"], record)
        if gap["topic"][1] > gap["clause"][0]:
            raise ValueError("the topic must come before its clause")


def _check_timeline(timeline: Any, record: Mapping[str, Any]) -> None:
    times, events = timeline.get("times", ()), timeline["events"]
    for time in times:
        _check_span(time["span"], record)
        if time.get("value") is not None:
            bounds(time["value"])
    for event in events:
        _check_span(event["trigger"], record)
        _check_label(event.get("type"))
        _check_label(event.get("status"))
        if event.get("time") is not None and event["time"] not in range(len(times)):
            raise ValueError(f"an event names time {event['time']!r}, and there are {len(times)} times")
    if any(a["trigger"][0] > b["trigger"][0] for a, b in pairwise(events)):
        raise ValueError("events must be in text order")
    named = [i for i, _, j in timeline.get("order", ()) for i in (i, j)]
    for index in named + [i for chain in timeline.get("same", ()) for i in chain]:
        if index not in range(len(events)):
            raise ValueError(f"order or same names event {index!r}, and there are {len(events)} events")
    event_order(timeline)
