"""The Chinese Emergency Corpus: news with event triggers, times and a sparse order."""

import datetime
import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from xml.etree.ElementTree import Element, parse

from ..results.labels import EVENT_TYPES
from .annotations import Entry, is_empty, reduced_order
from .base import Record, new_record, split_by_hash
from .files import find
from .spacing import Respaced, Span

REPOSITORY = "daselab+CEC-Corpus"
_TOPICS = {
    "火灾": "fire",
    "交通事故": "traffic accident",
    "地震": "earthquake",
    "食物中毒": "food poisoning",
    "恐怖袭击": "terrorist attack",
}
_ORDER = {
    "Follow": ("bevent_eid", "before", "aevent_eid"),
    "Accompany": ("accompanya_eid", "overlap", "accompanyb_eid"),
}
_DATE = re.compile(r"(\d{4})\s*[年/.-]\s*(\d\d?)\s*[月/.-]\s*(\d\d?)")
_PARAGRAPH_END = "\u2029"
# Two articles are near-duplicates when this share of the shorter one's character n-grams is in the other.
_NGRAM, _SHARED = 8, 0.25


def read(root: Path) -> Iterator[Record]:
    paths = find(root / REPOSITORY, "CEC/*/*.xml")
    bodies = [parse(path).getroot() for path in paths]
    contents = [_flatten(body) for body in bodies]
    keys = _split_keys([_field(body, "Title") for body in bodies], [text for text, _ in contents])
    for path, body, (text, spans), key in zip(paths, bodies, contents, keys, strict=True):
        record = new_record(
            text,
            corpus="cec",
            path=path.relative_to(root / REPOSITORY).as_posix(),
            split=split_by_hash(key),
            genre="news",
            date=iso_date(_field(body, "ReportTime")),
        )
        record["meta"]["topic"] = _TOPICS[path.parent.name]
        yield record | {"timeline": _timeline(body, spans), "partial": ["timeline.order"]}


def iso_date(dateline: str) -> str | None:
    """The first full date in a dateline, if it has one and that day exists."""
    match = _DATE.search(dateline)
    try:
        return datetime.date(*map(int, match.groups())).isoformat() if match else None
    except ValueError:
        return None


def _field(body: Element, tag: str) -> str:
    return "".join(part for element in body.findall(tag) for part in element.itertext()).strip()


def _flatten(body: Element) -> tuple[str, dict[Element, Span]]:
    """The article's text, and the span of every element that holds some of it."""
    chars: list[str] = []
    extents = {}

    def visit(element: Element) -> None:
        start = len(chars)
        chars.extend(element.text or "")
        for child in element:
            visit(child)
            chars.extend(child.tail or "")
        extents[element] = start, len(chars)
        if element.tag == "Paragraph":
            chars.append(_PARAGRAPH_END)

    for content in body.findall("Content"):
        visit(content)
    respaced = Respaced("".join(chars), rf"\s*{_PARAGRAPH_END}")
    spans = {element: respaced.span(*extent) for element, extent in extents.items()}
    return respaced.text, {element: span for element, span in spans.items() if not is_empty(span)}


def _timeline(body: Element, spans: dict[Element, Span]) -> Entry:
    times = [time for time in body.iter("Time") if time in spans]
    owners = {trigger: event for event in body.iter("Event") for trigger in event.findall("Denoter")}
    triggers = sorted(owners.keys() & spans.keys(), key=spans.__getitem__)
    events = []
    indices: dict[str | None, list[int]] = {}
    for index, trigger in enumerate(triggers):
        event: Entry = {"trigger": spans[trigger]}
        # The one stray type, thoughtevent, marks speech wherever else the corpus has it.
        event["type"] = trigger.get("type") if trigger.get("type") in EVENT_TYPES else "statement"
        if (time := owners[trigger].find("Time")) in times:
            event["time"] = times.index(time)
        events.append(event)
        indices.setdefault(owners[trigger].get("eid"), []).append(index)
    unambiguous = {eid: found[0] for eid, found in indices.items() if len(found) == 1}
    pairs = [
        (unambiguous[link.get(first)], kind, unambiguous[link.get(second)])
        for name, (first, kind, second) in _ORDER.items()
        for link in body.iterfind(f".//eRelation[@relType='{name}']")
        if link.get(first) in unambiguous and link.get(second) in unambiguous
    ]
    order = reduced_order(pairs)
    return {"times": [{"span": spans[time]} for time in times], "events": events, "order": order, "same": []}


def _split_keys(titles: list[str], texts: list[str]) -> list[str]:
    """For each article, the first title in sort order among its near-duplicates."""
    ngrams = [{text[i : i + _NGRAM] for i in range(len(text) - _NGRAM + 1)} for text in texts]
    keys = titles
    for i, j in combinations(range(len(texts)), 2):
        if len(ngrams[i] & ngrams[j]) > _SHARED * min(len(ngrams[i]), len(ngrams[j])):
            kept, dropped = sorted((keys[i], keys[j]))
            keys = [kept if key == dropped else key for key in keys]
    return keys
