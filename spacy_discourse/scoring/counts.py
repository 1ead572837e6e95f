"""Counts that add up over documents, and the scores that follow from them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple


class Counts(NamedTuple):
    """`confidence` is the sum of the predictions' scores, where calibration needs it."""

    right: int = 0
    predicted: int = 0
    labelled: int = 0
    confidence: float = 0.0

    @property
    def precision(self) -> float:
        return self.right / max(1, self.predicted)

    @property
    def recall(self) -> float:
        return self.right / max(1, self.labelled)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, self.predicted + self.labelled)


Tally = dict[str, Counts]


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))  # type: ignore[arg-type]


def compare(gold: Mapping[Any, object], predicted: Mapping[Any, object], complete: bool = True) -> Counts:
    """Each maps a place to its label. Where labels are not complete, other places count for nothing."""
    right = sum(place in predicted and predicted[place] == label for place, label in gold.items())
    return Counts(right, len(predicted) if complete else len(gold.keys() & predicted.keys()), len(gold))


def by_label(pairs: Iterable[tuple[Hashable, Hashable]]) -> Tally:
    """Each label's counts, from pairs of a right and a predicted label."""
    confusions = Counter(pairs)
    tally: Tally = {}
    for (wanted, found), number in confusions.items():
        hits = number * (wanted == found)
        for label, counts in (wanted, Counts(hits, 0, number)), (found, Counts(0, number, 0)):
            tally[str(label)] = total([tally.get(str(label), Counts()), counts])
    return tally


def macro_f1(labels: Iterable[Counts]) -> float:
    """The mean over the labels that either side uses."""
    scores = [counts.f1 for counts in labels if any(counts)]
    return sum(scores) / max(1, len(scores))


def overlaps(a: Sequence[int], b: Sequence[int]) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def compare_overlapping(gold: Iterable[Sequence[int]], predicted: Iterable[Sequence[int]]) -> Counts:
    """Spans match if they share a character, and each matches only once."""
    wanted, found = sorted(map(tuple, gold)), sorted(map(tuple, predicted))
    i = j = right = 0
    while i < len(wanted) and j < len(found):
        if overlaps(wanted[i], found[j]):
            i, j, right = i + 1, j + 1, right + 1
        elif wanted[i][1] <= found[j][0]:
            i += 1
        else:
            j += 1
    return Counts(right, len(found), len(wanted))
