"""The clause tree as a flat list of lines, which the terminal and the page draw in their own ways.

A node is a bracket from its first clause to its last, with its labels on a line between the arguments.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..results.build import Entry
from ..results.record import Record
from ..results.views import Clauses
from ..text.normalize import Offsets
from ..text.segment import segment

MAX_DEPTH = 6
LABEL_SETS = {
    "compound": ("compound_relations",),
    "frame": ("frame_relations",),
    "PDTB": ("implicit_relations", "explicit_relations"),
}


@dataclass
class Link:
    """What the label sets say about one pair of arguments. `depth` counts the brackets around its line.

    A `loose` link is no `bracket` and joins no neighbouring `sentences`, so its place does not show its
    arguments: it lies too deep, crosses another, or joins parts of clauses.
    """

    arg1: Offsets
    arg2: Offsets
    relations: dict[str, list[Entry]] = field(default_factory=dict)
    kind: str = "loose"
    depth: int = 0

    @property
    def entries(self) -> list[Entry]:
        return [entry for entries in self.relations.values() for entry in entries]

    @property
    def connectives(self) -> list[Offsets]:
        return sorted({(start, end) for entry in self.entries for start, end in entry.get("connectives", ())})


class Leaf(NamedTuple):
    """A clause inside `depth` brackets, of which the innermost `opens` start here and `closes` end here."""

    clause: int
    depth: int
    opens: int
    closes: int


class _Bracket(NamedTuple):
    first: int
    middle: int
    stop: int
    link: Link


class Tree:
    def __init__(self, record: Record, clauses: Clauses) -> None:
        self.label_sets = [name for name, layers in LABEL_SETS.items() if any(n in record for n in layers)]
        self.links = _merge_layers(record)
        found = {name for link in self.links for name in link.relations}
        self.empty_label_sets = [name for name in self.label_sets if name not in found]
        self._starts = [start for start, _ in clauses.spans]
        self._ends = [end for _, end in clauses.spans]
        own_clauses, sentences = segment(record["text"], record["lang"])
        edges = {self._covered(own_clauses[sentence.start])[0] for sentence in sentences}
        self._sentence_edges = sorted(edges | {0, len(self._starts)})
        self.lines = self._lay_out()

    def _covered(self, span: Offsets) -> tuple[int, int]:
        """The range of clauses that the span touches."""
        return bisect_right(self._ends, span[0]), bisect_left(self._starts, span[1])

    def _is_whole(self, span: Offsets) -> bool:
        first, stop = self._covered(span)
        return first < stop and span[0] <= self._starts[first] and self._ends[stop - 1] <= span[1]

    def _place_links(self) -> tuple[dict[int, list[Link]], dict[int, list[_Bracket]]]:
        """The links by the clause that follows their line, and possible brackets by their first clause."""
        before, opening = defaultdict(list), defaultdict(list)
        sentences = set(pairwise(self._sentence_edges))
        for link in self.links:
            (first, after_first), (middle, stop) = self._covered(link.arg1), self._covered(link.arg2)
            before[max(middle, after_first)].append(link)
            if after_first != middle or not (self._is_whole(link.arg1) and self._is_whole(link.arg2)):
                continue
            if {(first, middle), (middle, stop)} <= sentences:
                link.kind = "sentences"
            elif stop <= self._sentence_edges[bisect_right(self._sentence_edges, first)]:
                opening[first].append(_Bracket(first, middle, stop, link))
        return before, opening

    def _lay_out(self) -> list[Leaf | Link]:
        before, opening = self._place_links()
        lines: list[Leaf | Link] = []
        stack: list[_Bracket] = []
        for clause in range(len(self._starts) + 1):
            for link in before.get(clause, ()):
                link.depth = len(stack)
                lines.append(link)
            if clause == len(self._starts):
                break
            outer = len(stack)
            for bracket in sorted(opening.get(clause, ()), key=lambda bracket: -bracket.stop):
                if len(stack) < MAX_DEPTH and (not stack or _lies_in_one_argument(bracket, stack[-1])):
                    bracket.link.kind = "bracket"
                    stack.append(bracket)
            depth = len(stack)
            while stack and stack[-1].stop == clause + 1:
                stack.pop()
            lines.append(Leaf(clause, depth, depth - outer, depth - len(stack)))
        return lines


def _lies_in_one_argument(inner: _Bracket, outer: _Bracket) -> bool:
    return inner.stop <= (outer.middle if inner.first < outer.middle else outer.stop)


def _merge_layers(record: Record) -> list[Link]:
    links: dict[tuple[Offsets, Offsets], Link] = {}
    for name, layers in LABEL_SETS.items():
        for entry in (entry for layer in layers for entry in record.get(layer, ()) if entry["label"]):
            arguments = tuple(entry["arg1"]), tuple(entry["arg2"])
            links.setdefault(arguments, Link(*arguments)).relations.setdefault(name, []).append(entry)
    return list(links.values())
