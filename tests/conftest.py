from pathlib import Path

import pytest
from hypothesis import settings

import spacy_discourse
from spacy_discourse.results.jsonl import read_records

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def nlp():
    return spacy_discourse.load()


@pytest.fixture(scope="session")
def written():
    """Passages that the project wrote and labelled on every layer."""
    return list(read_records(Path(__file__).parent.parent / "assets/labels/train-written.jsonl"))
