import re
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.text.connectives import LANGUAGES, find_connectives, guess_sense, table

SENSES = {
    *("cause", "inference", "hypothesis", "condition", "purpose"),
    *("parallel", "succession", "progression", "alternative"),
    *("contrast", "concession", "otherwise", "explanation"),
}


def find(text, lang="zh"):
    return find_connectives(text, [match.span() for match in re.finditer("[^，;]+", text)], lang)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_table_is_well_formed(lang):
    entries = table(lang)
    rows = (files("spacy_discourse.text") / f"connectives_{lang}.tsv").read_text("utf-8").splitlines()
    assert len(entries) == len(rows) - 1
    assert {sense for entry in entries.values() for sense in entry.senses} == SENSES
    for word, entry in entries.items():
        assert 0 < len(entry.senses) == len(set(entry.senses))
        assert entry.pdtb in {"Comparison", "Contingency", "Expansion", "Temporal"}
        assert entry.side in {"opens", "answers", "either"}
        assert entry.position in {"initial", "adverb", "final"}
        assert all(word in entries[partner].partners for partner in entry.partners)
        assert [mention.connective.word for mention in find(word, lang)[0]] == [word]


@pytest.mark.parametrize(
    ("text", "lang", "words"),
    [
        ("他不仅仅会唱，而且也会跳", "zh", [["不仅仅"], ["而且", "也"]]),
        ("首都的人才就业很方便，花了三个小时", "zh", [[], []]),
        ("你有空的话，他的话我不信", "zh", [["的话"], []]),
        ("开会时，时间很紧", "zh", [["时"], []]),
        ("多种树，以挡风沙，难以置信", "zh", [[], ["以"], []]),
        ("EVEN\nthough it sank; a so-called sandy butte", "en", [["EVEN\nthough"], []]),
        ("It is too hot; I left too", "en", [[], ["too"]]),
    ],
)
def test_matching(text, lang, words):
    assert [[text[start:end] for start, end, _ in clause] for clause in find(text, lang)] == words


@pytest.mark.parametrize(
    ("text", "sense", "pdtb", "words"),
    [
        ("虽然票很贵，但是他也买了", "concession", "Comparison", ["虽然", "但是"]),
        ("如果停电，我们就回家", "hypothesis", "Contingency", ["如果", "就"]),
        ("你既答应了，就别反悔", "inference", "Contingency", ["既", "就"]),
        ("他不是在画画，就是在睡觉", "alternative", "Expansion", ["不是", "就是"]),
        ("幸亏带了地图，否则要迷路", "otherwise", "Expansion", ["幸亏", "否则"]),
        ("因为下雪，学校也关了门", "cause", "Contingency", ["因为"]),
        ("菜不多，却很可口", "contrast", "Comparison", ["却"]),
        ("他读完大学，之后去了南方", "succession", "Temporal", ["之后"]),
    ],
)
def test_guess(text, sense, pdtb, words):
    guess = guess_sense(*find(text))
    assert (guess.sense, guess.pdtb) == (sense, pdtb)
    assert [mention.connective.word for mention in guess.mentions] == words


def test_words_that_point_outside_the_pair_give_no_guess():
    assert guess_sense(*find("但是天黑了，如果你想走")) is None


def test_bad_input():
    with pytest.raises(ValueError, match="'fr'"):
        table("fr")
    with pytest.raises(ValueError, match="not a span"):
        find_connectives("所以", [(0, 3)], "zh")


@given(st.sampled_from(LANGUAGES), st.data())
def test_mentions_are_ordered_table_words_inside_their_clause(lang, data):
    pieces = st.sampled_from(sorted(table(lang))) | st.sampled_from([" ", "ſo", "İf"]) | st.text(max_size=2)
    text = "".join(data.draw(st.lists(pieces, max_size=12)))
    cut = data.draw(st.integers(0, len(text)))
    clauses = [(0, cut), (cut, len(text))]
    found = find_connectives(text, clauses, lang)
    for (previous_end, clause_end), mentions in zip(clauses, found, strict=True):
        for start, end, connective in mentions:
            assert previous_end <= start < end <= clause_end
            assert text[start:end].lower().split() == connective.word.split()
            assert connective.position != "final" or not text[end:clause_end].strip()
            previous_end = end
    if guess := guess_sense(*found):
        assert any(guess.sense in mention.connective.senses for mention in guess.mentions)
