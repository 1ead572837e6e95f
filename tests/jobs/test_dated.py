from datetime import date

import pytest

import spacy_discourse
from spacy_discourse import pipe_dated

TEXT = "昨天下雨了。"


@pytest.fixture(scope="module")
def nlp():
    return spacy_discourse.load()


@pytest.mark.parametrize("n_process", [1, 2])
def test_each_text_counts_from_its_own_date(nlp, n_process):
    pairs = [(TEXT, "2024/3/5"), (TEXT, date(2020, 1, 1)), (TEXT, None)]
    docs = pipe_dated(nlp, iter(pairs), n_process=n_process, batch_size=1)
    assert [doc._.timeline.times[0].value for doc in docs] == ["2024-03-04", "2019-12-31", None]


def test_contexts_come_back(nlp):
    [(doc, context)] = pipe_dated(nlp, [((TEXT, "2024-03-05"), 7)], as_tuples=True)
    assert (doc._.document_date, context) == (date(2024, 3, 5), 7)


@pytest.mark.parametrize("item", ["下雨", None, {"text": TEXT, "date": None}])
def test_what_is_no_pair_is_refused(nlp, item):
    with pytest.raises(TypeError, match="Expected a pair"):
        list(pipe_dated(nlp, [item]))
