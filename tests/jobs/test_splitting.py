import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse import split_text
from spacy_discourse.jobs.splitting import split_stream
from spacy_discourse.pipeline.loading import blank


@given(st.text("雨停。，”\r\n a.", max_size=80), st.integers(1, 20), st.integers(1, 9))
def test_nothing_is_lost_however_the_text_arrives(text, length, step):
    parts = list(split_text(text, length))
    assert "".join(part for _, part in parts) == text
    assert all(len(part) <= length and text.startswith(part, offset) for offset, part in parts)
    assert list(split_stream((text[i : i + step] for i in range(0, len(text), step)), length)) == parts


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("雨停了。\r\n天晴了。我们\n出门，去看花。", "雨停了。\r\n"),
        ("他说：“雨停了。”天晴了，我们出门去看花。", "他说：“雨停了。”"),
        ("雨停了，天晴了，我们出门去看山上的花", "雨停了，天晴了，"),
        ("雨" * 20, "雨" * 15),
    ],
)
def test_the_cut_is_at_the_best_place(text, first):
    assert next(split_text(text, 15)) == (0, first)


def test_the_refusal_says_how_to_split(tmp_path):
    blank("zh").to_disk(tmp_path)
    for nlp in (blank("zh"), spacy.load(tmp_path), pickle.loads(pickle.dumps(blank("zh")))):
        nlp.max_length = 3
        assert nlp("雨停了").text == "雨停了"
        with pytest.raises(ValueError, match="has 4 characters.*split_text"):
            nlp("雨停了。")
