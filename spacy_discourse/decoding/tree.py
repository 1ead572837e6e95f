"""A binary tree over a sentence's units, from how strongly each boundary separates them."""

from collections.abc import Sequence
from typing import NamedTuple


class Split(NamedTuple):
    """A node that joins the units `[start, middle)` and `[middle, end)`."""

    start: int
    middle: int
    end: int


def build_tree(strengths: Sequence[float]) -> list[Split]:
    """One node per boundary, in text order. The strongest boundary, or the first of equals, is the root."""
    starts, ends = [0] * len(strengths), [len(strengths) + 1] * len(strengths)
    still_open: list[int] = []
    for boundary, strength in enumerate(strengths):
        while still_open and strengths[still_open[-1]] < strength:
            ends[still_open.pop()] = boundary + 1
        starts[boundary] = still_open[-1] + 1 if still_open else 0
        still_open.append(boundary)
    return [Split(starts[boundary], boundary + 1, ends[boundary]) for boundary in range(len(strengths))]
