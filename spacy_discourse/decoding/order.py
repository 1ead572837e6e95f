"""From the scores of event pairs to one order that agrees with itself, with coreference and with dates."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..results.ordering import (
    AFTER,
    ALL_TIME,
    BEFORE,
    OVERLAP,
    RELATIONS,
    UNKNOWN,
    Interval,
    check_event,
    first_members,
    intersect,
)
from .partial_order import PartialOrder
from .program import MAX_TRIANGLES, best_order

__all__ = ["RELATIONS", "BlockOrder", "all_pairs", "solve_block"]

# The solver needs finite scores.
_LOWEST_LOG_PROB = -100.0
_INVERSE = [AFTER, BEFORE, OVERLAP, UNKNOWN]

Preferences = Sequence[Mapping[tuple[int, int], str]]


class BlockOrder(NamedTuple):
    """`RELATIONS[labels[i, j]]` holds for any two events; `same` is the coreference that dates allow."""

    labels: np.ndarray
    same: list[list[int]]


@lru_cache(maxsize=64)
def all_pairs(n_events: int) -> np.ndarray:
    """A row for each i < j."""
    pairs = np.transpose(np.triu_indices(n_events, 1))
    pairs.flags.writeable = False
    return pairs


def solve_block(
    log_probs: np.ndarray,
    same: Sequence[Sequence[int]],
    intervals: Sequence[Interval | None],
    preferred: Preferences = (),
    *,
    all_constraints: bool = False,
    max_triangles: int = MAX_TRIANGLES,
) -> BlockOrder:
    """The most probable labels that are transitive and respect coreference and dates.

    Events count from the block's start, and `log_probs[i, j]` is read for i < j. Each label in `preferred`
    holds unless dates, coreference or a label before it rule it out. `all_constraints` states every
    transitivity constraint at once and lifts the solver's limits: it is the slow reference. Otherwise,
    past `max_triangles` such constraints, the labels are consistent but may not be the most probable.
    """
    n_events = len(intervals)
    if log_probs.shape != (n_events, n_events, len(RELATIONS)):
        raise ValueError(f"{n_events} events need scores of shape (n, n, 4), not {log_probs.shape}.")
    groups, windows = _group(same, intervals)
    # Coreferent events are one node, so they relate alike to every third event.
    node_of = {event: index for index, group in enumerate(groups) for event in group}
    node = np.array([node_of[event] for event in range(n_events)], dtype=int)
    scores = _node_scores(log_probs, node, len(groups))
    labels = np.where(scores[..., OVERLAP] >= scores[..., UNKNOWN], OVERLAP, UNKNOWN)
    gains = scores[..., BEFORE] - np.maximum(scores[..., OVERLAP], scores[..., UNKNOWN])

    required = PartialOrder.from_intervals(windows)
    _require_preferred(required, labels, node, preferred)
    before = best_order(gains, required, all_constraints, max_triangles)
    labels[before], labels[before.T] = BEFORE, AFTER
    labels.flat[:: len(labels) + 1] = OVERLAP
    return BlockOrder(labels[node[:, None], node], [group for group in groups if len(group) > 1])


def _group(
    same: Sequence[Sequence[int]], intervals: Sequence[Interval | None]
) -> tuple[list[list[int]], list[Interval]]:
    """Every event's group, and the time each group's members share. A group splits where they share none."""
    first = first_members(len(intervals), same)
    groups: list[list[int]] = []
    windows: list[Interval] = []
    splits: dict[int, list[int]] = {}
    for event, interval in enumerate(intervals):
        if interval and interval[0] >= interval[1]:
            raise ValueError(f"Event {event} must start before it ends: {interval[0]} to {interval[1]}.")
        for index in splits.setdefault(first[event], []):
            if shared := intersect(windows[index], interval):
                groups[index].append(event)
                windows[index] = shared
                break
        else:
            splits[first[event]].append(len(groups))
            groups.append([event])
            windows.append(interval or ALL_TIME)
    return groups, windows


def _node_scores(log_probs: np.ndarray, node: np.ndarray, n_nodes: int) -> np.ndarray:
    """The sum over the pairs of two nodes' events, in both directions."""
    pairs = all_pairs(len(node))
    i, j = pairs[:, 0], pairs[:, 1]
    finite = np.minimum(np.fmax(log_probs[i, j], _LOWEST_LOG_PROB), -_LOWEST_LOG_PROB)  # fmax drops NaN too
    scores = np.zeros((n_nodes, n_nodes, len(RELATIONS)))
    np.add.at(scores, (node[i], node[j]), finite.astype(float))
    return scores + scores.transpose(1, 0, 2)[..., _INVERSE]


def _require_preferred(
    required: PartialOrder, unordered_labels: np.ndarray, node: np.ndarray, preferred: Preferences
) -> None:
    for tier in preferred:
        for (i, j), relation in tier.items():
            if relation not in RELATIONS:
                raise ValueError(f"Unknown preferred relation {relation!r}: use one of {RELATIONS}.")
            check_event(i, len(node))
            check_event(j, len(node))
            a, b = (node[j], node[i]) if relation == "after" else (node[i], node[j])
            if relation in ("before", "after"):
                required.add(a, b)
            elif required.is_open(a, b):
                required.keep_unordered(a, b)
                unordered_labels[a, b] = unordered_labels[b, a] = RELATIONS.index(relation)
