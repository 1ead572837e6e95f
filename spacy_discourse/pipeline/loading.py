"""Ready pipelines."""

import spacy
from spacy.language import Language

from ..models.tasks import TASKS
from ..models.weights import SIZES
from ..results.extensions import SENTENCIZER
from .base import DiscourseComponent

LANGUAGES = ("zh", "en")


def load(lang: str = "zh", size: str = "sm") -> Language:
    """A trained pipeline with every component that supports the language.

    The size `lg` is Chinese only, and downloads its base encoder the first time.
    """
    if size not in SIZES:
        raise ValueError(f"There is no size {size!r}; choose from {', '.join(SIZES)}.")
    if size == "lg" and lang == "en":
        raise ValueError("The large model supports only Chinese; English has the size 'sm'.")
    return build_pipeline(lang, size)


def build_pipeline(lang: str, weights: str) -> Language:
    """`weights` is a size, or a folder that `export` wrote."""
    nlp = blank(lang)
    nlp.add_pipe(SENTENCIZER)
    for name, task in TASKS.items():
        if lang in task.languages:
            component = nlp.add_pipe(name, config={"weights": weights})
            assert isinstance(component, DiscourseComponent)
            component.load()
    return nlp


def blank(lang: str) -> Language:
    if lang not in LANGUAGES:
        raise ValueError(
            f"spacy-discourse does not support the language {lang!r}, only {', '.join(LANGUAGES)}."
        )
    tokenizer = {"nlp": {"tokenizer": {"@tokenizers": "spacy_discourse.CharTokenizer.v1"}}}
    return spacy.blank(lang, config=tokenizer if lang == "zh" else {})
