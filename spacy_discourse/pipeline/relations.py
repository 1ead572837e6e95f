"""What the three relation components share."""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc, Span

from ..models.reading import Node, Reading
from ..results.build import build_relation
from ..results.extensions import span_offsets
from ..results.types import Relation
from .base import DiscourseComponent


class RelationComponent(DiscourseComponent):
    def analyse(self, reading: Reading, doc: Doc | None = None) -> dict[str, Any]:
        return super().analyse(self.backbone.structure.with_tree(reading), doc)

    def classify(self, doc: Doc, pairs: Iterable[tuple[Span, Span]]) -> list[Relation]:
        """One relation per pair, never "no relation". `arg1` is the span that starts first."""
        offsets = [sorted([span_offsets(doc, first), span_offsets(doc, second)]) for first, second in pairs]
        return [build_relation(doc, entry) for entry in self.classify_offsets(doc, offsets)]

    def classify_offsets(self, doc: Doc, pairs: list[list[list[int]]]) -> list[dict[str, Any]]:
        """`classify` on character offsets in text order, with the record's entries as results."""
        if not pairs:
            return []
        reading = self.read_around(doc)
        nodes = [Node(reading.locate_word(first), reading.locate_word(second)) for first, second in pairs]
        entries = self.task.classify(
            reading, self.backbone.structure.with_connectives(reading, nodes, exclusive=False)
        )
        layer = self.task.relation_layers[0]
        entries = self.revised({layer: entries}, reading, doc)[layer]
        return [
            {**entry, "arg1": first, "arg2": second}
            for entry, (first, second) in zip(entries, pairs, strict=True)
        ]
