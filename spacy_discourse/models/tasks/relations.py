"""Labelling the nodes of the clause tree. The three relation components differ only in their label sets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar

import numpy as np

from ...results.record import RELATION_LAYERS, Record, is_complete
from ...text.connectives import guess_sense
from ..head import Head, HeadSize
from ..items import HINT, NOTHING, Items, Lesson, answers, bucket, clamp, make_items
from ..reading import Node, Reading, columns, once_per_reading
from .base import Task, rounded
from .structure import clause_indices, facing_mentions, inner_boundaries, labelled_nodes, sentence_pairs


class RelationTask(Task):
    """Subtypes and roles are labels named `parent<TAB>child`, so that data decides what goes together."""

    relation_layers: ClassVar[tuple[str, ...]]
    spans_sentences: ClassVar[bool] = True
    sizes = {"relation": HeadSize(128, 2048, 2.0)}

    def predict(self, reading: Reading) -> Record:
        return {self.relation_layers[0]: self.relations(reading)}

    def relations(self, reading: Reading) -> list[Record]:
        """An entry for each node of the tree that has a relation."""
        if not (nodes := self._in_scope(reading, reading.nodes)):
            return []
        items = _tree_items(reading)
        if len(nodes) < len(reading.nodes):
            wanted = set(nodes)
            kept = np.array([node in wanted for node in reading.nodes])
            items = Items(
                items.left[kept], items.right[kept], items.pairs[: len(nodes)], items.features[kept]
            )
        return self._entries(reading, nodes, items, forced=False)

    def classify(self, reading: Reading, nodes: Sequence[Node], forced: bool = True) -> list[Record]:
        """An entry for each node that has a relation, or, if `forced`, for every node."""
        return self._entries(reading, nodes, relation_items(reading, nodes), forced) if nodes else []

    def _entries(self, reading: Reading, nodes: Sequence[Node], items: Items, forced: bool) -> list[Record]:
        decoder = RelationDecoder(self.head("relation"), self.ask("relation", reading, items), forced)
        return [
            {"arg1": reading.offsets(node.arg1), "arg2": reading.offsets(node.arg2)}
            | decoder.labels_of(index)
            | {"connectives": [reading.offsets(word) for word in node.connectives]}
            for index, node in enumerate(nodes)
            if forced or decoder.is_related[index]
        ]

    def _in_scope(self, reading: Reading, nodes: Sequence[Node]) -> list[Node]:
        if self.spans_sentences or not nodes:
            return list(nodes)
        first, middle, _ = clause_indices(reading, nodes)
        inside = reading.sentence_of[first] == reading.sentence_of[middle]
        return [node for node, ok in zip(nodes, inside.tolist(), strict=True) if ok]

    def teach(self, reading: Reading, record: Record) -> Iterator[tuple[str, Lesson | None]]:
        labelled = [
            pair for layer in self.relation_layers for pair in labelled_nodes(reading, record.get(layer))
        ]
        complete = all(is_complete(record, layer) for layer in self.relation_layers)
        if complete:
            labelled += [(node, {"label": None}) for node in self._unrelated(reading, record, labelled)]
        if not labelled:
            return
        entries = [entry for _, entry in labelled]
        golds: dict[str, Sequence[str | dict[str, float] | None]] = {
            "label": [_label_or_scores(e) for e in entries],
            "subtype": [
                f"{e['label']}\t{e['subtype']}" if e["label"] and e.get("subtype") else None for e in entries
            ],
            "roles": [_roles_label(e, complete) for e in entries],
            HINT: [e.get("inserted") for e in entries],
        }
        items = relation_items(reading, [node for node, _ in labelled])
        yield "relation", Lesson(items, {output: answers(gold) for output, gold in golds.items()})

    def _unrelated(self, reading: Reading, record: Record, labelled: list[tuple[Node, Record]]) -> list[Node]:
        """A node for each boundary at which a complete layer has no relation."""
        nodes = [Node(*reading.clauses[clause - 1 : clause + 1]) for clause in inner_boundaries(reading)]  # type: ignore[arg-type]
        nodes += sentence_pairs(reading)
        nodes += [node for layer in RELATION_LAYERS for node, _ in labelled_nodes(reading, record.get(layer))]
        by_boundary = dict(zip(clause_indices(reading, nodes)[1].tolist(), nodes, strict=True))
        related = set(clause_indices(reading, [node for node, _ in labelled])[1].tolist())
        return self._in_scope(
            reading, [node for boundary, node in by_boundary.items() if boundary not in related]
        )


class ImplicitTask(RelationTask):
    name = "implicit_relation"
    layers = relation_layers = ("implicit_relations", "explicit_relations")
    languages = ("zh", "en")

    def predict(self, reading: Reading) -> Record:
        relations = self.relations(reading)
        return {
            "implicit_relations": [relation for relation in relations if not relation["connectives"]],
            "explicit_relations": [relation for relation in relations if relation["connectives"]],
        }


class CompoundTask(RelationTask):
    name = "compound_relation"
    layers = relation_layers = ("compound_relations",)
    spans_sentences = False


def _label_or_scores(entry: Record) -> str | dict[str, float]:
    """A teacher's scores are soft targets. Scores that favour another label are from before a correction."""
    scores = entry.get("scores")
    return (
        scores if scores and scores.get(entry["label"]) == max(scores.values()) else entry["label"] or NOTHING
    )


def _roles_label(entry: Record, complete: bool) -> str | None:
    """Roles that a complete layer leaves out are absent, unless the entry says otherwise in `lacks_roles`."""
    if not entry["label"] or not (entry.get("roles") or entry.get("lacks_roles", complete)):
        return None
    return f"{entry.get('subtype') or entry['label']}\t{'/'.join(entry.get('roles') or ())}"


@lru_cache(maxsize=32)
def _families(labels: tuple[str, ...]) -> dict[str, dict[int, str]]:
    """Each parent's children, by column."""
    families: dict[str, dict[int, str]] = defaultdict(dict)
    for column, name in enumerate(labels):
        parent, child = name.split("\t", 1)
        families[parent][column] = child
    return families


class RelationDecoder:
    def __init__(self, head: Head, probabilities: dict[str, np.ndarray], forced: bool = True) -> None:
        """Unless a relation is `forced`, the chance that there is none is spread evenly over the labels."""
        self.head, self.probabilities = head, probabilities
        names = head.labels["label"]
        self.names = [name for name in names if name != NOTHING]
        related = probabilities["label"][:, [name != NOTHING for name in names]].astype(np.float64) + 1e-12
        total = related.sum(axis=1, keepdims=True)
        self.is_related = (total[:, 0] >= 0.5).tolist()
        self.scores = (
            related / total if forced else related + (1 - total).clip(0) / len(self.names)
        ).tolist()
        self._families = {out: _families(tuple(head.labels.get(out, ()))) for out in ("subtype", "roles")}

    def _child(self, output: str, parent: str, index: int) -> str | None:
        family = self._families[output].get(parent)
        if not family:
            return None
        return family[max(family, key=self.probabilities[output][index].item)]

    def labels_of(self, index: int) -> Record:
        exact = dict(zip(self.names, self.scores[index], strict=True))
        label = max(exact, key=exact.__getitem__)
        scores = {name: rounded(score) for name, score in exact.items()}
        scores[label] = rounded(scores[label] + 1 - sum(scores.values()))  # so that they still sum to 1
        subtype = self._child("subtype", label, index)
        roles = self._child("roles", subtype or label, index)
        roles_list = roles.split("/") if roles else None
        return {
            "label": label,
            "subtype": subtype,
            "roles": roles_list,
            "score": scores[label],
            "scores": scores,
        }


@once_per_reading
def _tree_items(reading: Reading) -> Items:
    return relation_items(reading, reading.nodes)


def relation_items(reading: Reading, nodes: Sequence[Node]) -> Items:
    """Each side is its whole argument, its clause at the boundary, and its first and closing pieces."""
    (starts1, ends1), (starts2, ends2) = columns([n.arg1 for n in nodes]), columns([n.arg2 for n in nodes])
    first, middle, last = clause_indices(reading, nodes)
    near1 = clamp(reading.starts[reading.clause_at(ends1 - 1)], starts1, ends1 - 1)
    near2 = clamp(reading.ends[middle], starts2 + 1, ends2)
    # A corpus may count the closing punctuation in or out of an argument.
    closing1, closing2 = (
        np.minimum(reading.ends[reading.clause_at(ends - 1)], ends) for ends in (ends1, ends2)
    )
    sides = list(facing_mentions(reading, nodes))
    guesses = [guess_sense(*mentions) for mentions in sides]
    features: list[np.ndarray | Sequence[str]] = [
        [guess.sense if guess else "" for guess in guesses],
        [" ".join(m.connective.word for m in guess.mentions) if guess else "" for guess in guesses],
        [
            second[0].connective.word if second and second[0].start < near else ""
            for (_, second), near in zip(sides, near2.tolist(), strict=True)
        ],
        reading.code_at(closing1),
        clamp(middle - first, 0, 3) * 4 + clamp(last - middle, 0, 3),
        bucket(ends1 - starts1),
    ]
    left = reading.rows((starts1, ends1), (near1, ends1), starts1, closing1)
    return make_items(left, reading.rows((starts2, ends2), (starts2, near2), starts2, closing2), features)
