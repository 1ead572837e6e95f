"""What a table's row counts in one document."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..results.record import Record, event_order
from ..scoring.calibration import Judged, judge, score_of
from ..scoring.counts import Counts, Tally, by_label, compare, compare_overlapping
from ..scoring.places import count_field, entries
from ..scoring.timeline import Pairs, label_pairs, ordered_pairs
from ..text.segment import segment
from .predictions import GIVEN, RAW

Count = Callable[[Record, Record], Counts | Tally]
# Whether a labelled entry of a record counts.
Keep = Callable[[Record, Record], bool]


class Measure(NamedTuple):
    """`tally` compares a record that has `layer` with the answers from `start`: raw text or given spans."""

    layer: str
    start: str
    tally: Count


class Claims(NamedTuple):
    """A layer's scored predictions."""

    layer: str
    start: str
    judge: Callable[[Record, Record], Judged]

    def binned(self) -> Measure:
        return Measure(self.layer, self.start, lambda gold, found: self.judge(gold, found).binned())

    def at_least(self, threshold: float) -> Measure:
        return Measure(
            self.layer, self.start, lambda gold, found: self.judge(gold, found).at_least(threshold)
        )


def is_plain(_: Record, entry: Record) -> bool:
    """PDTB corpora file AltLex, EntRel and NoRel with the implicit relations, under a `kind`."""
    return "kind" not in entry


def marking(wanted: str) -> Keep:
    def keep(_: Record, relation: Record) -> bool:
        sides = {start < relation["arg1"][1] for start, _ in relation.get("connectives", ())}
        return ("none", "partial", "full")[len(sides) or relation.get("marked", 0)] == wanted

    return keep


def in_two_clauses(gold: Record, _: Record) -> bool:
    return len(segment(gold["text"]).clauses) == 2


def _aligned(gold: Record, given: Record, layer: str, field: str, keep: Keep) -> list[tuple[str, Record]]:
    pairs = zip(entries(gold, layer), entries(given, layer), strict=True)
    return [(entry[field], answer) for entry, answer in pairs if entry.get(field) and keep(gold, entry)]


def given_labels(layer: str, field: str = "label", keep: Keep = is_plain) -> Measure:
    def count(gold: Record, given: Record) -> Tally:
        return by_label((label, answer[field]) for label, answer in _aligned(gold, given, layer, field, keep))

    return Measure(layer, GIVEN, count)


def given_claims(layer: str, field: str = "label") -> Claims:
    def judge_given(gold: Record, given: Record) -> Judged:
        pairs = _aligned(gold, given, layer, field, is_plain)
        return Judged([(score_of(answer), answer[field] == label) for label, answer in pairs], len(pairs))

    return Claims(layer, GIVEN, judge_given)


def raw_claims(layer: str, field: str | None = "label") -> Claims:
    return Claims(layer, RAW, partial(judge, layer=layer, field=field))


def placed(layer: str, field: str | None = "label", start: str = RAW) -> Measure:
    """An entry is right if one at the same place has the same field. Without a field, the place is enough."""

    def count(gold: Record, found: Record) -> Counts:
        if isinstance(gold[layer], list):
            gold = {**gold, layer: [entry for entry in gold[layer] if is_plain(gold, entry)]}
        return count_field(gold, found, layer, field)

    return Measure(layer, start, count)


def part_of(counter: Callable[[Record, Record], Tally], name: str, layer: str) -> Measure:
    """One of the figures that `nlp.evaluate` gives."""
    return Measure(layer, RAW, lambda gold, found: counter(gold, found)[name])


def count_overlapping_triggers(gold: Record, found: Record) -> Counts:
    wanted, triggers = ([event["trigger"] for event in entries(side, "timeline")] for side in (gold, found))
    return compare_overlapping(wanted, triggers)


def count_kept_from_fact(status: str) -> Measure:
    """Events of a status other than `happened`, and how many are not shown as having happened."""

    def count(gold: Record, given: Record) -> Counts:
        pairs = _aligned(gold, given, "timeline", "status", is_plain)
        kept = [answer["status"] != "happened" for label, answer in pairs if label == status]
        return Counts(sum(kept), len(kept), len(kept))

    return Measure("timeline", GIVEN, count)


def unsolved_pairs(timeline: Record) -> Pairs:
    labels = {(i, j): label for i, label, j in timeline["unsolved"]}
    return label_pairs(timeline, lambda i, j: labels.get((i, j), "unknown"))


def listed_pairs(timeline: Record) -> Pairs:
    """The order in which iterating over the timeline gives the events. Like text order, it never abstains."""
    rank = {event: rank for rank, event in enumerate(event_order(timeline).earliest_first())}
    return label_pairs(timeline, lambda i, j: "before" if rank[i] < rank[j] else "after")


def pair_order(
    labels: tuple[str, ...] = ("before", "after"),
    read: Callable[[Record], Pairs] = ordered_pairs,
    out_of_order: bool = False,
) -> Measure:
    """Pairs of given events with one of the labels; if `out_of_order`, in texts with a reversed pair."""

    def count(gold: Record, given: Record) -> Counts:
        wanted = ordered_pairs(gold["timeline"])
        if out_of_order and "after" not in wanted.values():
            return Counts()
        sides = wanted, read(given["timeline"])
        wanted, found = ({pair: label for pair, label in side.items() if label in labels} for side in sides)
        return compare(wanted, found)

    return Measure("timeline", GIVEN, count)
