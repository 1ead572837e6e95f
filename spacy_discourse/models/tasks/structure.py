"""What the relation components must agree on: the clause tree, sentence pairs and relation words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ...decoding.tree import build_tree
from ...results.record import RELATION_LAYERS, Record, is_complete
from ...text.connectives import Mention
from ...text.normalize import Offsets
from ..head import HeadSize
from ..items import NO_YES, Items, Lesson, bucket, choice_lesson, clamp, make_items, numbered_answers
from ..reading import Node, Reading, columns, ranges
from .base import Task

# Relation words are sought in this many clauses at each end of an argument.
_REACH = 2
_MARKS = 0.4  # chosen on dev, for the F1 of the relation words
_CONNECTIVE_HEADS = {"zh": "connective", "en": "connective_en"}

Candidates = list[tuple[int, bool, Mention]]


class StructureTask(Task):
    name = "structure"
    languages = ("zh", "en")
    sizes = {"join": HeadSize(64), "split": HeadSize(64, weight=1.5), "connective": HeadSize(64, 2048, 0.5)}
    sizes["connective_en"] = sizes["connective"]

    def with_tree(self, reading: Reading) -> Reading:
        """Fill the reading's nodes, in the order of their boundaries, unless another component has."""
        if not reading.nodes and len(reading.clauses) > 1:
            reading.nodes[:] = self.with_connectives(
                reading, sorted(self._tree(reading), key=lambda n: n.arg2)
            )
        return reading

    def _tree(self, reading: Reading) -> Iterator[Node]:
        inner = inner_boundaries(reading)
        strengths: dict[int, float] = {}
        if len(inner):
            items = _boundary_items(reading, inner)
            # English clauses end only at strong punctuation, so none is a mere fragment.
            apart = (self.ask("join", reading, items)["join"][:, 1] < 0.5) | (reading.lang != "zh")
            scores = self.head("split").scores(reading.vectors, items)[:, 0]
            strengths = dict(zip(inner[apart].tolist(), scores[apart].tolist(), strict=True))
        for sentence in reading.sentences:
            cuts = [clause for clause in sentence if clause in strengths]
            edges = [sentence.start, *cuts, sentence.stop]
            for start, middle, end in build_tree([strengths[cut] for cut in cuts]):
                yield _node(reading, edges[start], edges[middle], edges[end])
        yield from sentence_pairs(reading)

    def with_connectives(self, reading: Reading, nodes: Sequence[Node], exclusive: bool = True) -> list[Node]:
        """In a tree, `exclusive`, each word goes to the one node that it most probably marks."""
        candidates = _candidates(reading, nodes)
        words: list[list[Offsets]] = [[] for _ in nodes]
        if candidates:
            items = _connective_items(reading, nodes, candidates)
            chances = self.ask(_CONNECTIVE_HEADS[reading.lang], reading, items)["marks"][:, 1]
            if reading.lang == "en":
                chances += [_is_set_off(reading, nodes[node], mention) for node, _, mention in candidates]
            taken = set()
            for index in np.argsort(-chances, kind="stable")[: np.count_nonzero(chances > _MARKS)]:
                node, _, mention = candidates[index]
                if not exclusive or mention.start not in taken:
                    taken.add(mention.start)
                    words[node].append((mention.start, mention.end))
        return [
            Node(node.arg1, node.arg2, tuple(sorted(found))) for node, found in zip(nodes, words, strict=True)
        ]

    def teach(self, reading: Reading, record: Record) -> Iterator[tuple[str, Lesson | None]]:
        inner = inner_boundaries(reading)
        if is_complete(record, "frame_relations") and len(inner):
            nodes = [node for node, _ in labelled_nodes(reading, record["frame_relations"])]
            first, middle, last = clause_indices(reading, nodes)
            items = _boundary_items(reading, inner)
            is_cut = np.isin(inner, middle)
            yield "join", Lesson(items, {"join": numbered_answers(NO_YES, (~is_cut).astype(int))})
            cuts = np.flatnonzero(is_cut)
            within = np.isin(middle, inner)
            places = (np.searchsorted(inner[cuts], edge[within], side="right") for edge in (first, last))
            rivals, contests = ranges(*places)
            rivals = cuts[rivals]
            contested = Items(items.left, items.right, items.pairs[rivals], items.features[rivals])
            yield "split", choice_lesson(contested, contests, inner[rivals] == middle[within][contests])
        yield _CONNECTIVE_HEADS[reading.lang], self._connective_lesson(reading, record)

    def _connective_lesson(self, reading: Reading, record: Record) -> Lesson | None:
        # Only these layers are sure to name every relation word of the nodes that they hold.
        layers = [
            layer
            for layer in RELATION_LAYERS
            if layer.endswith("plicit_relations") or is_complete(record, layer)
        ]
        found = {node[:2]: node for layer in layers for node, _ in labelled_nodes(reading, record.get(layer))}
        nodes = list(map(_with_words_inside, found.values()))
        if not (candidates := _candidates(reading, nodes)):
            return None
        marks = [any(a < m.end and m.start < b for a, b in nodes[n].connectives) for n, _, m in candidates]
        items = _connective_items(reading, nodes, candidates)
        return Lesson(items, {"marks": numbered_answers(NO_YES, np.array(marks, dtype=int))})


def _is_set_off(reading: Reading, node: Node, mention: Mention) -> bool:
    """As in "As a result, …". English has too few labels for the head to learn each such phrase."""
    opens = mention.start == node.arg2[0] and mention.connective.side == "answers"
    return opens and reading.text.startswith(",", mention.end)


def _with_words_inside(node: Node) -> Node:
    """PDTB leaves a relation word out of the argument that it opens, where a clause holds it."""
    start = min([node.arg2[0], *(start for start, _ in node.connectives if start >= node.arg1[1])])
    return node._replace(arg2=(start, node.arg2[1]))


def inner_boundaries(reading: Reading) -> np.ndarray:
    """The clauses that do not open a sentence."""
    return (reading.sentence_of[:-1] == reading.sentence_of[1:]).nonzero()[0] + 1


def sentence_pairs(reading: Reading) -> list[Node]:
    return [_node(reading, a.start, b.start, b.stop) for a, b in pairwise(reading.sentences)]


def labelled_nodes(reading: Reading, entries: Sequence[Record] | None) -> list[tuple[Node, Record]]:
    def node(entry: Record) -> Node:
        words = tuple(map(reading.locate, entry.get("connectives", ())))
        return Node(reading.locate(entry["arg1"]), reading.locate(entry["arg2"]), words)

    return [(node(entry), entry) for entry in entries or ()]


def clause_indices(reading: Reading, nodes: Sequence[Node]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each node's first clause, its second argument's first clause, and its last clause."""
    starts, _ = columns([node.arg1 for node in nodes])
    middles, ends = columns([node.arg2 for node in nodes])
    return _clause_from(reading, starts), _clause_from(reading, middles), reading.clause_at(ends - 1)


def _clause_from(reading: Reading, chars: np.ndarray) -> np.ndarray:
    """The clause that holds each character, or else the next: a span may open with a quotation mark."""
    return reading.ends[:-1].searchsorted(chars, side="right")


def facing_mentions(reading: Reading, nodes: Sequence[Node]) -> Iterator[tuple[list[Mention], list[Mention]]]:
    """For each node, the candidate relation words near the ends of each argument."""

    def near_ends(span: Offsets, first: int, last: int) -> list[Mention]:
        clauses = range(first, last + 1)
        if len(clauses) > 2 * _REACH:
            clauses = [*clauses[:_REACH], *clauses[-_REACH:]]  # type: ignore[assignment]
        return [
            m
            for clause in clauses
            for m in reading.mentions[clause]
            if span[0] <= m.start and m.end <= span[1]
        ]

    firsts, middles, lasts = (indices.tolist() for indices in clause_indices(reading, nodes))
    for node, first, middle, last in zip(nodes, firsts, middles, lasts, strict=True):
        yield near_ends(node.arg1, first, middle), near_ends(node.arg2, middle, last)


def _node(reading: Reading, start: int, middle: int, end: int) -> Node:
    clauses = reading.clauses
    return Node((clauses[start][0], clauses[middle - 1][1]), (clauses[middle][0], clauses[end - 1][1]))


def _boundary_items(reading: Reading, clauses: np.ndarray) -> Items:
    starts, ends, before = reading.starts, reading.ends, clauses - 1
    features = [
        reading.code_at(ends[before]),
        reading.code_at(ends[before] - 1),
        reading.code_at(starts[clauses]),
        bucket(ends[before] - starts[before]),
    ]
    left = reading.rows((starts[before], ends[before]), starts[before], ends[before])
    return make_items(left, reading.rows((starts[clauses], ends[clauses]), starts[clauses]), features)


def _candidates(reading: Reading, nodes: Sequence[Node]) -> Candidates:
    """Each candidate's node, whether it stands in the second argument, and its mention."""
    return [
        (index, bool(side), mention)
        for index, sides in enumerate(facing_mentions(reading, nodes))
        for side, mentions in enumerate(sides)
        for mention in mentions
        if mention.connective.side != ("answers", "opens")[side] or side
    ]


def _connective_items(reading: Reading, nodes: Sequence[Node], candidates: Candidates) -> Items:
    owner = np.array([node for node, _, _ in candidates])
    in_second = np.array([side for _, side, _ in candidates], dtype=int)
    starts, _ = columns([(mention.start, mention.end) for _, _, mention in candidates])
    first, middle, last = clause_indices(reading, nodes)
    clause = reading.clause_at(starts)
    across = (reading.sentence_of[middle] != reading.sentence_of[first])[owner]
    from_start = clause - np.where(in_second, middle[owner], first[owner])
    place = in_second * 2 + across
    features: list[np.ndarray | Sequence[str]] = [
        [f"{m.connective.word}{where}" for (_, _, m), where in zip(candidates, place.tolist(), strict=True)],
        [f"{m.connective.side}{m.connective.position}{side}" for _, side, m in candidates],
        clamp(clause - middle[owner], -4, 4) * 4 + place,
        (clamp(from_start, 0, 3) * 4 + clamp(last[owner] - clause, 0, 3)) * 4 + place,
        bucket(starts - reading.starts[clause]),
    ]
    left, left_index = reading.piece_rows(starts, [0])
    right = reading.rows(columns([node.arg1 for node in nodes])[1], columns([node.arg2 for node in nodes])[0])
    return make_items(left, right, features, (left_index, owner))
