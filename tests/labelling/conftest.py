import pytest

from spacy_discourse.labelling.notation import compile_passage
from spacy_discourse.labelling.passage import Passage


@pytest.fixture(scope="session")
def label():
    """Compiles a text and its notation into a record."""

    def compiled(text, lines, layers="all", frames=("陈述", "到达"), **meta):
        found = compile_passage(Passage({"text": text, "layers": layers}), lines, frames)
        meta = {"id": "p1", "corpus": "luxun", "document": "d1", "genre": "news", "set": "dev", **meta}
        return {"version": 1, "lang": "zh", "date": None, "text": text, "partial": [], **found, "meta": meta}

    return compiled
