"""Making the components known to spaCy."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language

from ..classic.method import Method
from ..models.tasks import TASKS
from .base import DiscourseComponent


def factory(name: str, score_weights: dict[str, float | None], **settings: Any) -> Callable[..., Any]:
    """`Language.factory` with what all components share, and the defaults of any further settings."""
    return Language.factory(
        name,
        assigns=[f"doc._.{layer}" for layer in ("clauses", *TASKS[name].layers)],
        default_config={
            "weights": "sm",
            "threshold": 0.0,
            "method": None,
            "scorer": {"@scorers": "spacy_discourse.scorer.v1", "component": name},
            **settings,
        },
        default_score_weights=score_weights,
    )


def register(
    component: type[DiscourseComponent], score_weights: dict[str, float | None]
) -> Callable[..., Any]:
    """Make a component without further settings known to spaCy."""

    @factory(component.task_name, score_weights)
    def make(
        nlp: Language,
        name: str,
        weights: str,
        threshold: float,
        scorer: Callable | None,
        method: Method | None,
    ) -> DiscourseComponent:
        return component(nlp, name, weights, threshold, scorer, method)

    return make
