import pytest
from spacy.util import ignore_error

from spacy_discourse import load, to_dict
from spacy_discourse.models.encoder import OnnxEncoder
from spacy_discourse.pipeline.batches import small_batches

TEXTS = ["他病了，没去上班。", "", "雨停了，我们就出发。", "她笑了。", "好"]


def test_a_batch_ends_at_its_count_or_its_size(nlp):
    docs = [nlp.make_doc("好" * length) for length in (1, 1, 1, 5000, 1)]
    assert [list(map(len, batch)) for batch in small_batches(docs, 3)] == [[1, 1, 1], [5000], [1]]


def test_five_components_encode_each_batch_once(nlp, monkeypatch):
    alone = [to_dict(nlp(text)) for text in TEXTS]
    sizes, encode_all = [], OnnxEncoder.encode_all
    monkeypatch.setattr(
        OnnxEncoder, "encode_all", lambda self, texts: sizes.append(len(texts)) or encode_all(self, texts)
    )
    assert [to_dict(doc) for doc in nlp.pipe(TEXTS, batch_size=3)] == alone
    assert sizes == [3, 2]


def test_a_faulty_doc_fails_alone():
    nlp = load()
    docs = [nlp.make_doc(text) for text in TEXTS]
    docs[2].user_data["._.", "spacy_discourse", None, None] = {"version": 99}
    with pytest.raises(ValueError, match="version 99"):
        list(nlp.pipe(docs))
    nlp.set_error_handler(ignore_error)
    assert [doc.text for doc in nlp.pipe(docs)] == TEXTS[:2] + TEXTS[3:]
