"""The pipeline that a job runs."""

import hashlib
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language

from ..pipeline.base import DiscourseComponent
from ..pipeline.loading import build_pipeline, load
from .items import JobError


@cache
def load_model(lang: str | None, size: str, model: str | None) -> Language:
    """Once per process. `model` is a saved pipeline, an installed package or a folder of exported weights."""
    try:
        if model is None:
            return load(lang or "zh", size)
        if Path(model, "structure.npz").is_file():
            return build_pipeline(lang or "zh", model)
        if not Path(model, "config.cfg").is_file() and not spacy.util.is_package(model):
            raise ValueError(
                "it is not a saved pipeline, an installed package or a folder of exported weights."
            )
        nlp = spacy.load(model)
        if not components(nlp):
            raise ValueError("it has no spacy-discourse component.")
        if lang not in (None, nlp.lang):
            raise ValueError(f"its language is {nlp.lang}, not {lang}.")
        return nlp
    except Exception as error:  # Damaged files fail in as many ways as there are libraries that read them.
        raise JobError(f"Cannot load the model {model or size}: {error}") from error


def components(nlp: Language) -> list[DiscourseComponent]:
    return [component for _, component in nlp.pipeline if isinstance(component, DiscourseComponent)]


def model_checksum(nlp: Language) -> str:
    digest = hashlib.sha256()
    for component in components(nlp):
        digest.update(component.backbone.key.encode() + component.task.to_bytes())
        digest.update(repr([nlp.get_pipe_config(component.name), component.changed_settings()]).encode())
    return digest.hexdigest()
