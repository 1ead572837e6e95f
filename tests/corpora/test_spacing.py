import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.corpora.spacing import BLANK_LINE_OR_HEADING, Respaced, argument, locate


def test_chinese_loses_spaces_but_keeps_latin_words_and_paragraphs():
    raw = "\ufeff小 标题\n我 用 Red Fox 写字 。 \n很 顺手 。\n\n  就 这样 。\n"
    assert Respaced(raw, BLANK_LINE_OR_HEADING).text == "小标题\n我用Red Fox写字。很顺手。\n就这样。"


def test_english_is_detokenised():
    raw = "Mo 's well - fed cat ( Pip ) did n't stir , oddly ."
    assert Respaced(raw, lang="en").text == "Mo's well-fed cat (Pip) didn't stir, oddly."


@given(
    st.text("猫狗ab1。, \n\t", max_size=30),
    st.integers(0, 30),
    st.integers(0, 30),
    st.sampled_from(["zh", "en"]),
)
def test_a_span_keeps_its_characters(raw, start, length, lang):
    respaced = Respaced(raw, BLANK_LINE_OR_HEADING, lang)
    piece = respaced.text[slice(*respaced.span(start, start + length))]
    assert piece == piece.strip()
    assert "".join(piece.split()) == "".join(raw[start : start + length].split())


@pytest.mark.parametrize(
    ("text", "kept"),
    [("，猫醒了。", "猫醒了"), ("猫醒了！”", "猫醒了"), ("它叫“豆包”。", "它叫“豆包”"), ("。", "")],
)
def test_an_argument_has_no_closing_punctuation(text, kept):
    assert text[slice(*argument(text, 0, len(text)))] == kept


def test_locate_moves_forward_and_names_what_it_misses():
    assert locate("猫看猫", ["猫", "猫"]) == [[0, 1], [2, 3]]
    with pytest.raises(ValueError, match="狗"):
        locate("猫看猫", ["狗"])
