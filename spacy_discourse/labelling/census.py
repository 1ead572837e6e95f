"""Counts of the project's labels, by set. None of them needs the text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ..evaluation.measures import marking
from ..results.record import Record
from ..scoring.timeline import ordered_pairs

MARKINGS = ("full", "partial", "none")
# A table's name, and the cells that name a row of it.
Row = tuple[str, ...]


def census(records: Iterable[Record]) -> dict[Row, Counter[str]]:
    """For each row, its count in each set."""
    counts: dict[Row, Counter[str]] = defaultdict(Counter)
    for record in records:
        for row, number in _count(record).items():
            counts[row][record["meta"]["set"]] += number
    return dict(counts)


def _count(record: Record) -> Counter[Row]:
    counts = Counter([("size", "Passages"), *_relations(record), *_words(record), *_events(record)])
    meta, clauses = record["meta"], len(record["clauses"])
    counts["size", "Clauses"] = counts["genre", meta["genre"]] = counts["corpus", meta["corpus"]] = clauses
    counts["size", "Clauses with every layer"] = clauses * ("frames" in record)
    counts["size", "Clauses in written passages"] = clauses * bool(meta.get("written"))
    return counts


def _relations(record: Record) -> Iterator[Row]:
    for table, layer, field in (
        ("pdtb", "implicit_relations", "label"),
        ("pdtb", "explicit_relations", "label"),
        ("category", "compound_relations", "label"),
        ("subtype", "compound_relations", "subtype"),
        ("frame relation", "frame_relations", "label"),
    ):
        for node in record.get(layer, ()):
            yield table, node[field], next(name for name in MARKINGS if marking(name)(record, node))
    yield from (("roles", ", ".join(n["roles"])) for n in record.get("frame_relations", ()) if "roles" in n)


def _words(record: Record) -> Iterator[Row]:
    yield from (("topic", gap["source"]) for gap in record.get("missing_topics", ()))
    for frame in record.get("frames", ()):
        yield "size", "Frame targets"
        if frame["core"]:
            yield "size", "Core targets"
        if frame["name"]:
            yield from (("size", "Targets with a frame name"), ("frame", frame["name"]))


def _events(record: Record) -> Iterator[Row]:
    if not (timeline := record.get("timeline")):
        return
    for event in timeline["events"]:
        yield from (("size", "Events"), ("type", event["type"]), ("status", event["status"]))
        if event["time"] is not None:
            yield "size", "Events with a time"
    yield from (("size", "Coreference chains") for _ in timeline["same"])
    yield from (("size", "Time expressions") for _ in timeline["times"])
    yield from (("size", "Time expressions with a value") for time in timeline["times"] if time["value"])
    relations = () if "timeline.order" in record["partial"] else ordered_pairs(timeline).values()
    yield from (("order", relation) for relation in relations)
    if "after" in relations:
        yield "size", "Passages told out of order"
