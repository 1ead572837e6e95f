"""Counts that add up over documents, and the scores that follow from them."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple


class Counts(NamedTuple):
    right: int = 0
    predicted: int = 0
    labelled: int = 0

    @property
    def precision(self) -> float:
        return self.right / max(1, self.predicted)

    @property
    def recall(self) -> float:
        return self.right / max(1, self.labelled)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, self.predicted + self.labelled)


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def compare(gold: Mapping[Hashable, object], predicted: Mapping[Hashable, object], complete: bool = True) -> Counts:
    """Each maps a place to its label. Where labels are not complete, other places count for nothing."""
    right = sum(place in predicted and predicted[place] == label for place, label in gold.items())
    return Counts(right, len(predicted) if complete else len(gold.keys() & predicted.keys()), len(gold))
