"""The order of any number of events, in linear time: overlapping blocks, solved one after another."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from ..results.ordering import ALL_TIME, BEFORE, RELATIONS, Interval, reduce_order
from .order import BlockOrder, solve_block

MAX_BLOCK_SIZE = 32
# Transitivity runs through the events that neighbouring blocks share.
SHARED = 6
# More transitivity constraints multiply the solver's time, and order no more dev pairs right.
MAX_BLOCK_TRIANGLES = 60

# A block, its pairs' log probabilities, and its coreferent pairs, which count from the block's start.
ScoredBlock = tuple[range, np.ndarray, Sequence[Sequence[int]]]


def blocks(n_events: int) -> list[range]:
    """Evenly sized blocks. Every pair within one is scored."""
    if n_events <= MAX_BLOCK_SIZE:
        return [range(n_events)] if n_events else []
    count = -((SHARED - n_events) // (MAX_BLOCK_SIZE - SHARED))
    cuts = [(n_events - SHARED) * k // count for k in range(count + 1)]
    return [range(start, end + SHARED) for start, end in pairwise(cuts)]


def solve_blocks(
    scored: Iterable[ScoredBlock], intervals: Sequence[Interval | None]
) -> tuple[list[list[Any]], list[list[int]]]:
    """The record's `order` and `same`. What one block decides about its last events binds the next."""
    order: list[list[Any]] = []
    chains: list[list[int]] = []
    pending: list[list[Any]] = []
    carried, windows = BlockOrder(np.zeros((0, 0), dtype=int), []), list[Interval | None]()
    for block, log_probs, corefs in scored:
        shared = len(windows)
        windows += intervals[block.start + shared : block.stop]
        fixed = {(i, j): RELATIONS[carried.labels[i, j]] for i, j in combinations(range(shared), 2)}
        same = [*carried.same, *(pair for pair in corefs if min(pair) >= shared)]
        solved = solve_block(log_probs, same, windows, [fixed], max_triangles=MAX_BLOCK_TRIANGLES)
        entries = reduce_order(solved.labels, block.start, solved.same)
        # A pair of shared events is stored once, and only if neither block implies it.
        order += [e for e in pending if min(e[0], e[2]) < block.start or e in entries]
        pending = [e for e in entries if max(e[0], e[2]) >= block.start + shared]
        chains += [[block[member] for member in chain] for chain in solved.same if chain[0] >= shared]
        if block.stop < len(intervals):
            carried, windows = _carry(solved, windows)
    return order + pending, chains


def _carry(
    solved: BlockOrder, intervals: Sequence[Interval | None]
) -> tuple[BlockOrder, list[Interval | None]]:
    """The last events' order, and the time that the whole block's order and dates leave to each."""
    first = max(0, len(intervals) - SHARED)
    bound = (solved.labels == BEFORE) | np.eye(len(intervals), dtype=bool)
    for chain in solved.same:
        bound[np.ix_(chain, chain)] = True
    spans = [interval or ALL_TIME for interval in intervals]
    windows: list[Interval | None] = [
        (
            max(spans[i][0] for i in np.flatnonzero(bound[:, event])),
            min(spans[i][1] for i in np.flatnonzero(bound[event])),
        )
        for event in range(first, len(intervals))
    ]
    same = [[member - first for member in chain if member >= first] for chain in solved.same]
    return BlockOrder(solved.labels[first:, first:], [chain for chain in same if len(chain) > 1]), windows
