"""What counts as right in each layer, when a model starts from raw text."""

from collections.abc import Callable, Hashable
from itertools import accumulate, combinations
from typing import Any

from ..results.record import Record, event_order, is_complete
from .counts import Counts, compare

Tally = dict[str, Counts]


def by_boundary(record: Record, layer: str, field: str = "label") -> dict[Hashable, Any]:
    """Relations are matched where their arguments meet, whatever punctuation a corpus counts in or out."""
    letters_before = [0, *accumulate(char.isalnum() for char in record["text"])]

    def boundary(relation: Record) -> int:
        between = [start for start, _ in relation.get("connectives", ()) if start >= relation["arg1"][1]]
        return letters_before[min([relation["arg2"][0], *between])]

    return {boundary(r): r[field] for r in record.get(layer) or () if r.get(field) is not None}


def _relations(gold: Record, predicted: Record, layer: str, field: str = "label") -> Counts:
    return compare(by_boundary(gold, layer, field), by_boundary(predicted, layer, field), is_complete(gold, layer))


def count_implicit(gold: Record, predicted: Record) -> Tally:
    return {kind: _relations(gold, predicted, f"{kind}_relations") for kind in ("implicit", "explicit")}


def count_compound(gold: Record, predicted: Record) -> Tally:
    layer = "compound_relations"
    trees = [{(*r["arg1"], *r["arg2"]): True for r in record.get(layer) or ()} for record in (gold, predicted)]
    return {
        "compound": _relations(gold, predicted, layer),
        "compound_subtype": _relations(gold, predicted, layer, "subtype"),
        "compound_tree": compare(*trees, is_complete(gold, layer)),  # type: ignore[call-arg, arg-type]
    }


def count_frames(gold: Record, predicted: Record) -> Tally:
    def frames(label: Callable[[Record], Any]) -> Counts:
        sides = [{tuple(f["target"]): label(f) for f in r.get("frames") or () if label(f)} for r in (gold, predicted)]
        return compare(sides[0], sides[1], is_complete(gold, "frames"))  # type: ignore[arg-type]

    return {
        "frame_relation": _relations(gold, predicted, "frame_relations"),
        "frame_target": frames(bool),
        "frame_name": frames(lambda frame: frame.get("name")),
        "frame_core": frames(lambda frame: frame.get("core")),
    }


def ordered_pairs(timeline: Record) -> dict[Hashable, str]:
    """The relation of every pair of triggers, the first in the text first."""
    order, triggers = event_order(timeline), [tuple(event["trigger"]) for event in timeline["events"]]
    return {(triggers[i], triggers[j]): order.relation(i, j) for i, j in combinations(range(len(triggers)), 2)}


def count_events(gold: Record, predicted: Record) -> Tally:
    if gold.get("timeline") is None:
        return {}
    timelines = [gold["timeline"], predicted.get("timeline") or {"events": []}]
    complete = is_complete(gold, "timeline")
    thorough = complete and "timeline.order" not in gold["partial"]

    def both(extract: Callable[[Record], dict[Hashable, Any]], complete: bool) -> Counts:
        return compare(extract(timelines[0]), extract(timelines[1]), complete)

    def field(name: str) -> Callable[[Record], dict[Hashable, Any]]:
        return lambda timeline: {tuple(e["trigger"]): e[name] for e in timeline["events"] if e.get(name)}

    return {
        "trigger": both(lambda t: {tuple(e["trigger"]): True for e in t["events"]}, complete),
        "event_type": both(field("type"), complete),
        "event_status": both(field("status"), thorough),
        "time_value": both(lambda t: {x["span"][0]: x["value"] for x in t.get("times", ()) if x.get("value")}, thorough),
        "order": both(lambda t: {pair: r for pair, r in ordered_pairs(t).items() if r != "unknown"}, thorough),
    }


def is_right_topic(gold: list[int], predicted: list[int], text: str) -> bool:
    """It holds the head word, taken as the last two characters, and is at most about twice as long.

    Another mention in the very same words is as good.
    """
    holds_head = predicted[0] <= max(gold[0], gold[1] - 2) and predicted[1] >= gold[1]
    fits = predicted[1] - predicted[0] <= 2 * (gold[1] - gold[0]) + 1
    return (holds_head and fits) or text[gold[0] : gold[1]] == text[predicted[0] : predicted[1]]


def count_topics(gold: Record, predicted: Record) -> Tally:
    """Unstated topics are left out."""
    wanted, found = (
        {gap["clause"][1]: gap for gap in record.get("missing_topics") or () if gap.get("topic")}
        for record in (gold, predicted)
    )
    if not is_complete(gold, "missing_topics"):
        found = {clause: gap for clause, gap in found.items() if clause in wanted}
    shared = wanted.keys() & found.keys()
    right = sum(is_right_topic(wanted[c]["topic"], found[c]["topic"], gold["text"]) for c in shared)
    objects = [{c: True for c, gap in side.items() if gap.get("source") == "object"} for side in (wanted, found)]
    return {
        "gap": Counts(len(shared), len(found), len(wanted)),
        "topic": Counts(right, len(found), len(wanted)),
        "topic_object": compare(objects[0], objects[1]),
    }


COUNTERS: dict[str, tuple[Callable[[Record, Record], Tally], tuple[str, ...]]] = {
    "implicit_relation": (count_implicit, ("implicit", "explicit")),
    "compound_relation": (count_compound, ("compound", "compound_subtype", "compound_tree")),
    "frame_discourse": (count_frames, ("frame_relation", "frame_target", "frame_name", "frame_core")),
    "event_timeline": (count_events, ("trigger", "event_type", "event_status", "time_value", "order")),
    "missing_topic": (count_topics, ("gap", "topic", "topic_object")),
}
