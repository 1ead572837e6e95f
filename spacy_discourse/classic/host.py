"""The pipeline whose tagger and parser the methods read."""

from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.util import get_package_path, is_package, registry

from .parse import Parse, how_to_install


def host_folder(host: str) -> Path:
    """The saved pipeline of a package's name or of a path."""
    place = get_package_path(host) if is_package(host) else Path(host)
    if config := next(place.glob("*/config.cfg" if is_package(host) else "config.cfg"), None):
        return config.parent
    raise ValueError(f"The pipeline {host} is not installed: {how_to_install(host)}.")


@cache
def load_host(host: str) -> Language:
    nlp = spacy.load(host, exclude=["ner"])
    Parse(nlp("."))  # refuses a host without a tagger and a parser
    return nlp


@registry.misc("spacy_discourse.host_segmenter.v1")
def host_segmenter(host: str) -> str:
    """The host's pkuseg weights. spaCy cannot initialise that tokenizer without some, and pkuseg has none."""
    folder = host_folder(host) / "tokenizer" / "pkuseg_model"
    if not folder.is_dir():
        raise ValueError(
            f"{host} has no pkuseg weights. Use zh_core_web_sm: {how_to_install('zh_core_web_sm')}."
        )
    return str(folder)
