"""What counts as right among times, their links to events, order and coreference."""

from collections.abc import Callable
from datetime import timedelta
from itertools import combinations
from operator import eq

from ..results.ordering import first_members
from ..results.record import Record, event_order
from ..text.times import bounds
from .counts import Counts, compare, overlaps

Pairs = dict[tuple[tuple[int, ...], tuple[int, ...]], str]


def label_pairs(timeline: Record, relation: Callable[[int, int], str]) -> Pairs:
    """A label for every pair of triggers, the first in the text first."""
    triggers = [tuple(event["trigger"]) for event in timeline["events"]]
    return {(triggers[i], triggers[j]): relation(i, j) for i, j in combinations(range(len(triggers)), 2)}


def ordered_pairs(timeline: Record) -> Pairs:
    return label_pairs(timeline, event_order(timeline).relation)


def count_coreference(gold: Record, predicted: Record) -> Counts:
    """Pairs of mentions of one event."""

    def pairs(timeline: Record) -> Pairs:
        chain = first_members(len(timeline["events"]), timeline.get("same", ()))
        labels = label_pairs(timeline, lambda i, j: "same" if chain[i] == chain[j] else "")
        return {pair: label for pair, label in labels.items() if label}

    return compare(pairs(gold["timeline"]), pairs(predicted["timeline"]))


def count_time_links(gold: Record, predicted: Record) -> Counts:
    """A link is right when its time expression overlaps the labelled one."""
    wanted, found = (
        {tuple(e["trigger"]): t["times"][e["time"]]["span"] for e in t["events"] if e.get("time") is not None}
        for t in (gold["timeline"], predicted["timeline"])
    )
    right = sum(overlaps(span, found[trigger]) for trigger, span in wanted.items() if trigger in found)
    return Counts(right, len(found), len(wanted))


def count_time_values(
    gold: Record, predicted: Record, agrees: Callable[[str, str], bool] = eq, complete: bool = True
) -> Counts:
    """Each labelled value against the found expression that shares the most characters with it."""
    wanted, found = ([t for t in r["timeline"].get("times", ()) if t.get("value")] for r in (gold, predicted))
    right = matched = 0
    for time in wanted:
        start, end = time["span"]
        if rivals := [other for other in found if overlaps(time["span"], other["span"])]:
            best = max(rivals, key=lambda other: min(end, other["span"][1]) - max(start, other["span"][0]))
            right, matched = right + agrees(time["value"], best["value"]), matched + 1
    return Counts(right, max(len(found), matched) if complete else matched, len(wanted))


def agrees_at_grain(label: str, value: str) -> bool:
    """Whether the value starts in the label's first period and ends in its last.

    So a Friday evening agrees with that Friday. A clock time may last the hour: 15:00 to 15:59 is 15:00.
    """
    periods = label.split("/")
    (first_start, first_end), (last_start, last_end) = bounds(periods[0]), bounds(periods[-1])
    if "T" in periods[-1]:
        last_end = last_start + timedelta(hours=1)
    start, end = bounds(value)
    return first_start <= start < first_end and last_start < end <= last_end
