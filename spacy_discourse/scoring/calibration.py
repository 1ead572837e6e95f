"""What a prediction's score says about its being right."""

from collections.abc import Iterable
from typing import NamedTuple

from ..results.record import Record
from .counts import Counts, Tally, total
from .places import by_place, values

BINS = 10


class Judged(NamedTuple):
    """Each prediction's score and whether it is right, and the number of labelled entries."""

    predictions: list[tuple[float, bool]]
    labelled: int

    def at_least(self, threshold: float) -> Counts:
        kept = [right for score, right in self.predictions if score >= threshold]
        return Counts(sum(kept), len(kept), self.labelled)

    def binned(self) -> Tally:
        tally = {"labelled": Counts(labelled=self.labelled)}
        for score, right in self.predictions:
            name = str(min(int(score * BINS), BINS - 1))
            tally[name] = total([tally.get(name, Counts()), Counts(int(right), 1, 0, score)])
        return tally


def score_of(entry: Record) -> float:
    """An answer without a score, such as a baseline's, claims to be certain."""
    return entry.get("score", 1.0)


def judge(gold: Record, predicted: Record, layer: str, field: str | None) -> Judged:
    """The gold layer must be complete."""
    wanted, found = values(gold, layer, field), by_place(predicted, layer)
    claims = values(predicted, layer, field).items()
    return Judged(
        [(score_of(found[place]), wanted.get(place) == value) for place, value in claims], len(wanted)
    )


def calibration_error(bins: Iterable[Counts]) -> float:
    """The gap between mean score and precision in each bin, weighted by the bin's size."""
    counts = list(bins)
    return sum(abs(c.right - c.confidence) for c in counts) / max(1, total(counts).predicted)
