"""What the three relation studies share: labelled pairs as items, and each method's labels for them."""

from collections.abc import Callable, Sequence
from typing import Any

from ...classic.method import labelled_pairs
from ...classic.parse import Labelled
from ...results.record import Record
from ..predictions import GIVEN, Answers
from .comparison import Comparison, Item
from .study import document_of


class PairComparison(Comparison):
    def __init__(
        self,
        examples: Sequence[Labelled],
        layer: str,
        subset: Callable[[Record, Record], str] = lambda *_: "",
    ) -> None:
        self.examples, self.layer = examples, layer
        self.pairs = [labelled_pairs(record, layer) for _, record in examples]
        super().__init__(
            [
                Item(document_of(record), pair["label"], subset(record, pair))
                for (_, record), pairs in zip(examples, self.pairs, strict=True)
                for pair in pairs
            ]
        )

    def add(self, name: str, method: Any, frames: Sequence[Sequence[Record]] | None = None) -> None:
        texts = zip(self.examples, self.pairs, frames or [()] * len(self.pairs), strict=True)
        self.answers[name] = [label for (parse, _), *given in texts for label in method.labels(parse, *given)]

    def add_commonest(self, train: Sequence[Labelled]) -> None:
        labels = [pair["label"] for _, record in train for pair in labelled_pairs(record, self.layer)]
        commonest = max(sorted(set(labels)), key=labels.count)
        self.answers[f"Always `{commonest}`"] = [commonest] * len(self.items)

    def add_answers(self, name: str, answers: Sequence[Answers]) -> None:
        self.answers[name] = [
            found["label"]
            for (_, record), answer in zip(self.examples, answers, strict=True)
            for pair, found in zip(
                record.get(self.layer) or (), answer[GIVEN].get(self.layer, ()), strict=True
            )
            if labelled_pairs({self.layer: [pair]}, self.layer)
        ]
