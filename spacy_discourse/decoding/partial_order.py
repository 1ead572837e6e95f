"""An order that is built pair by pair and is transitive and free of cycles at every step."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..results.ordering import Interval


@dataclass
class PartialOrder:
    """Two Boolean matrices: the pairs in order, and those that must stay out of it (the diagonal too)."""

    before: np.ndarray
    unordered: np.ndarray

    @classmethod
    def from_intervals(cls, intervals: Sequence[Interval]) -> "PartialOrder":
        size = len(intervals)
        before = np.array([a[1] <= b[0] for a in intervals for b in intervals], dtype=bool)
        return cls(before.reshape(size, size), np.eye(size, dtype=bool))

    def copy(self) -> "PartialOrder":
        return PartialOrder(self.before.copy(), self.unordered.copy())

    def open_pairs(self) -> np.ndarray:
        return ~(self.before | self.before.T | self.unordered)

    def is_open(self, a: int, b: int) -> bool:
        return not (self.before[a, b] or self.before[b, a] or self.unordered[a, b])

    def keep_unordered(self, a: int, b: int) -> None:
        self.unordered[a, b] = self.unordered[b, a] = True

    def add(self, a: int, b: int, gains: np.ndarray | None = None) -> None:
        """Put a before b, with all that follows, unless that is ruled out or loses in `gains`."""
        if not self.is_open(a, b):
            return
        earlier, later = self.before[:, a].copy(), self.before[b].copy()
        earlier[a] = later[b] = True
        implied = (earlier[:, None] & later) > self.before
        if not self.unordered[implied].any() and (gains is None or gains[implied].sum() > 0):
            self.before |= implied
