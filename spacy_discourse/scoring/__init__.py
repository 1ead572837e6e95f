"""Scoring predicted records against labelled ones, for `nlp.evaluate` and for the project's tables."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.training import Example
from spacy.util import registry

from ..results.extensions import record_view
from .counts import Counts, total
from .layers import COUNTERS


@registry.scorers("spacy_discourse.scorer.v1")
def make_scorer(component: str) -> "Callable[..., dict[str, Any]]":
    return Scorer(component)


class Scorer:
    """Precision, recall and F1 of all that a component finds, or None where nothing was labelled."""

    def __init__(self, component: str) -> None:
        self.component = component

    def __call__(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        count, names = COUNTERS[self.component]
        by_document = [
            count(record_view(example.reference), record_view(example.predicted)) for example in examples
        ]
        scores: dict[str, Any] = {}
        for name in names:
            counts: Counts = total(document[name] for document in by_document if name in document)
            values = (counts.precision, counts.recall, counts.f1) if any(counts) else (None,) * 3
            scores |= dict(zip((f"{name}_p", f"{name}_r", f"{name}_f"), values, strict=True))
        return scores
