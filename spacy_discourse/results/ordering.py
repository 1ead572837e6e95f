"""The order of events: what a record stores of it, and everything that follows from that."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

RELATIONS = ("before", "after", "overlap", "unknown")
BEFORE, AFTER, OVERLAP, UNKNOWN = range(len(RELATIONS))

Interval = tuple[datetime, datetime]
ALL_TIME: Interval = (datetime.min, datetime.max)

# Linking every event of one day to every event of the next would be quadratic.
MAX_DATE_EDGES = 16


def first_members(n_events: int, groups: Iterable[Iterable[int]]) -> list[int]:
    """For each event, the first event of its group. Groups that share an event are one group."""
    first = list(range(n_events))

    def find(event: int) -> int:
        check_event(event, n_events)
        while first[event] != event:
            first[event] = first[first[event]]
            event = first[event]
        return event

    for group in groups:
        for pair in pairwise(group):
            low, high = sorted(map(find, pair))
            first[high] = low
    return [find(event) for event in range(n_events)]


def check_event(event: int, n_events: int) -> None:
    if not 0 <= event < n_events:
        raise ValueError(f"There is no event {event}: {n_events} events are numbered from 0.")


def intersect(a: Interval, b: Interval | None) -> Interval | None:
    """None if the two share no time. An undated `b` fits anywhere."""
    start, end = a if b is None else (max(a[0], b[0]), min(a[1], b[1]))
    return (start, end) if start < end else None


def reduce_order(labels: np.ndarray, offset: int = 0, same: Iterable[Iterable[int]] = ()) -> list[list[Any]]:
    """A record's `order` for a block that starts at event `offset`.

    `labels` is a full, consistent matrix of indices into RELATIONS. `same` counts from the block's start.
    """
    kept = sorted(set(first_members(len(labels), same)))
    labels = labels.take(kept, axis=0).take(kept, axis=1)
    before = labels == BEFORE
    firsts, seconds = ((before & ~(before @ before)) | (labels == OVERLAP)).nonzero()
    stored = zip(firsts.tolist(), labels[firsts, seconds].tolist(), seconds.tolist(), strict=True)
    return [
        [kept[i] + offset, RELATIONS[label], kept[j] + offset]
        for i, label, j in stored
        if label == BEFORE or i < j
    ]


class EventOrder:
    """The transitive closure of a stored order, coreference and dates.

    The stored order comes first: a date that contradicts it, or an earlier mention's date, is ignored.
    Coreferent events are one node, which bears the number of the first.
    """

    def __init__(
        self,
        n_events: int,
        order: Iterable[Sequence[Any]],
        same: Iterable[Iterable[int]],
        intervals: Sequence[Interval | None],
    ) -> None:
        if len(intervals) != n_events:
            raise ValueError(f"Got {len(intervals)} intervals for {n_events} events.")
        self._node = first_members(n_events, same)
        self._members: dict[int, list[int]] = defaultdict(list)
        for event, node in enumerate(self._node):
            self._members[node].append(event)
        self._earlier: dict[int, set[int]] = {node: set() for node in self._members}
        self._later: dict[int, set[int]] = {node: set() for node in self._members}
        self._overlaps: set[tuple[int, int]] = set()
        for entry in order:
            self._store(*entry)
        try:
            nodes = list(TopologicalSorter(self._earlier).static_order())
        except CycleError as error:
            cycle = " before ".join("=".join(map(str, self._members[node])) for node in error.args[1])
            raise ValueError(f"The order of events has a cycle: {cycle}.") from None
        self._close(nodes)
        self._spread_dates(nodes, intervals)

    def relation(self, i: int, j: int) -> str:
        a, b = self._node_of(i), self._node_of(j)
        stored = self._reaches(a, b) or self._reaches(b, a)
        if a == b or (not stored and (min(a, b), max(a, b)) in self._overlaps):
            return "overlap"
        return "before" if self._precedes(a, b) else "after" if self._precedes(b, a) else "unknown"

    def earliest_first(self) -> list[int]:
        """Each step takes the first event in the text that nothing left precedes."""
        blockers = {node: sum(len(self._members[a]) for a in nodes) for node, nodes in self._earlier.items()}
        waiting = sorted((self._start[node], node) for node, count in blockers.items() if not count)
        deadlines = sorted((self._end[node], event) for event, node in enumerate(self._node))
        ready: list[int] = []
        done: dict[int, None] = {}
        for deadline, due in deadlines:
            while due not in done:
                while waiting and waiting[0][0] < deadline:
                    for event in self._members[heappop(waiting)[1]]:
                        heappush(ready, event)
                event = heappop(ready)
                done[event] = None
                for node in self._later[self._node[event]]:
                    blockers[node] -= 1
                    if not blockers[node]:
                        heappush(waiting, (self._start[node], node))
        return list(done)

    def edges(self) -> list[tuple[int, int, str]]:
        """The `before` edges that no path implies, and the `overlap` edges, later mentions' among them.

        Dates alone give an event at most MAX_DATE_EDGES edges from earlier ones; `relation` knows the rest.
        """
        overlaps = self._overlaps | {(node, event) for event, node in enumerate(self._node)}
        edges = {(a, b, "overlap") for a, b in overlaps if a != b and self.relation(a, b) == "overlap"}
        edges |= {(a, b, "before") for a, b in self._neighbours() if self.relation(a, b) == "before"}
        return sorted(edges)

    def _node_of(self, event: int) -> int:
        check_event(event, len(self._node))
        return self._node[event]

    def _store(self, i: int, relation: str, j: int) -> None:
        if relation not in RELATIONS:
            raise ValueError(
                f"Unknown relation {relation!r} between events {i} and {j}: use one of {RELATIONS}."
            )
        a, b = self._node_of(i), self._node_of(j)
        if relation == "overlap":
            self._overlaps.add((min(a, b), max(a, b)))
        elif relation != "unknown":
            a, b = (a, b) if relation == "before" else (b, a)
            self._later[a].add(b)
            self._earlier[b].add(a)

    def _close(self, nodes: list[int]) -> None:
        """Reachability as bit sets, numbered within each connected part so that they stay short."""
        self._part = first_members(len(self._node), ([node, *self._later[node]] for node in nodes))
        sizes: dict[int, int] = defaultdict(int)
        self._bit: dict[int, int] = {}
        self._reachable = dict.fromkeys(nodes, 0)
        for node in reversed(nodes):
            self._bit[node] = sizes[self._part[node]]
            sizes[self._part[node]] += 1
            for later in self._later[node]:
                self._reachable[node] |= self._reachable[later] | 1 << self._bit[later]

    def _spread_dates(self, nodes: list[int], intervals: Sequence[Interval | None]) -> None:
        """Narrow each node to the time the order leaves it. That is never empty, so dates add no cycle."""
        self._start: dict[int, datetime] = {}
        self._end: dict[int, datetime] = {}
        for node in nodes:
            window = max((self._start[a] for a in self._earlier[node]), default=datetime.min), datetime.max
            for event in self._members[node]:
                window = intersect(window, intervals[event]) or window
            self._start[node], self._end[node] = window
        for node in reversed(nodes):
            self._end[node] = min(self._end[b] for b in (node, *self._later[node]))

    def _reaches(self, a: int, b: int) -> bool:
        return self._part[a] == self._part[b] and bool(self._reachable[a] >> self._bit[b] & 1)

    def _precedes(self, a: int, b: int) -> bool:
        return self._end[a] <= self._start[b] or self._reaches(a, b)

    def _neighbours(self) -> Iterator[tuple[int, int]]:
        """The pairs of an earlier and a later node with no node between them."""
        by_end = sorted(self._members, key=self._end.__getitem__)
        ends = [self._end[node] for node in by_end]
        latest_starts = [datetime.min, *accumulate((self._start[node] for node in by_end), max)]
        sources = [a for a in by_end if all(self._end[a] < self._end[b] for b in self._later[a])]
        source_ends = [self._end[node] for node in sources]
        for turn, b in enumerate(self._members):
            # What ends by this moment precedes another node that precedes b.
            hidden = latest_starts[bisect_right(ends, self._start[b])]
            dated = range(bisect_right(source_ends, hidden), bisect_right(source_ends, self._start[b]))
            # Nodes take different shares of a crowded date, so that few are left without an edge.
            share = range(turn * MAX_DATE_EDGES, turn * MAX_DATE_EDGES + min(len(dated), MAX_DATE_EDGES))
            for a in self._earlier[b] | {sources[dated[k % len(dated)]] for k in share}:
                if not (
                    self._end[a] <= hidden
                    or any(self._precedes(between, b) for between in self._later[a])
                    or any(self._precedes(a, between) for between in self._earlier[b])
                ):
                    yield a, b
