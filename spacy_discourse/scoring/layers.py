"""What counts as right in each layer, when a model starts from raw text."""

from collections.abc import Callable
from typing import Any

from ..results.record import Record, is_complete
from .counts import Counts, Tally, compare
from .places import by_place, count_field, entries, values
from .timeline import count_time_values, ordered_pairs


def count_implicit(gold: Record, predicted: Record) -> Tally:
    kinds = ("implicit", "explicit")
    return {kind: count_field(gold, predicted, f"{kind}_relations", "label") for kind in kinds}


def count_compound(gold: Record, predicted: Record) -> Tally:
    layer = "compound_relations"
    wanted, found = (
        {(*r["arg1"], *r["arg2"]): True for r in entries(side, layer)} for side in (gold, predicted)
    )
    return {
        "compound": count_field(gold, predicted, layer, "label"),
        "compound_subtype": count_field(gold, predicted, layer, "subtype"),
        "compound_tree": compare(wanted, found, is_complete(gold, layer)),
    }


def count_frames(gold: Record, predicted: Record) -> Tally:
    return {
        "frame_relation": count_field(gold, predicted, "frame_relations", "label"),
        "frame_target": count_field(gold, predicted, "frames", None),
        "frame_name": count_field(gold, predicted, "frames", "name"),
        "frame_core": count_field(gold, predicted, "frames", "core"),
    }


def count_events(gold: Record, predicted: Record) -> Tally:
    if gold.get("timeline") is None:
        return {}
    predicted = {**predicted, "timeline": predicted.get("timeline") or {"events": []}}
    thorough = is_complete(gold, "timeline") and "timeline.order" not in gold.get("partial", ())

    def both(extract: Callable[[Record], dict[Any, Any]]) -> Counts:
        return compare(extract(gold), extract(predicted), thorough)

    def known_order(record: Record) -> dict[Any, str]:
        return {
            pair: label for pair, label in ordered_pairs(record["timeline"]).items() if label != "unknown"
        }

    return {
        "trigger": count_field(gold, predicted, "timeline", None),
        "event_type": count_field(gold, predicted, "timeline", "type"),
        "event_status": both(lambda record: values(record, "timeline", "status")),
        "time_value": count_time_values(gold, predicted, complete=thorough),
        "order": both(known_order),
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
        {clause: gap for clause, gap in by_place(record, "missing_topics").items() if gap.get("topic")}
        for record in (gold, predicted)
    )
    if not is_complete(gold, "missing_topics"):
        found = {clause: gap for clause, gap in found.items() if clause in wanted}
    shared = wanted.keys() & found.keys()
    right = sum(is_right_topic(wanted[c]["topic"], found[c]["topic"], gold["text"]) for c in shared)
    objects = [
        {c: True for c, gap in side.items() if gap.get("source") == "object"} for side in (wanted, found)
    ]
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
