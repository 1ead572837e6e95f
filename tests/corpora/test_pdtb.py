import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.corpora.pdtb import layers
from spacy_discourse.corpora.spacing import Respaced

RAW = Respaced("水 开 了 ， 所以 壶 响 了 。")


def line(kind, arg1, arg2, sense="", connective="", inserted=""):
    fields = {0: kind, 1: connective, 7: inserted, 8: sense, 14: arg1, 20: arg2}
    return "|".join(fields.get(i, "") for i in range(34))


def test_roles_follow_text_order_and_variants_fold():
    found = layers(line("Explicit", "11..18", "0..5", "Contingency.Cause+Belief.Reason+Belief", "8..10"), RAW)
    sense = {"label": "Contingency", "subtype": "Cause", "roles": ["cause", "effect"]}
    assert found["explicit_relations"] == [{"arg1": [0, 3], "arg2": [6, 9], **sense, "connectives": [[4, 6]]}]
    assert found["partial"] == ["implicit_relations", "explicit_relations"]


@pytest.mark.parametrize(
    ("kind", "sense", "inserted", "fields"),
    [
        (
            "Implicit",
            "Cmparison.Contrast",
            "而",
            {"label": "Comparison", "subtype": "Contrast", "inserted": "而"},
        ),
        ("Implicit", "Expansion", "NONE", {"label": "Expansion", "subtype": None}),
        (
            "AltLexC",
            "Temporal.Synchronous",
            "",
            {"label": "Temporal", "subtype": "Synchronous", "kind": "AltLex"},
        ),
        ("EntRel", "", "", {"label": None, "kind": "EntRel"}),
    ],
)
def test_kinds_of_entry(kind, sense, inserted, fields):
    found = layers(line(kind, "0..5", "11..16", sense, inserted=inserted), RAW)
    assert found["implicit_relations"] == [{"arg1": [0, 3], "arg2": [6, 9], **fields}]


def test_an_argument_around_the_other_keeps_its_first_part():
    [relation] = layers(line("NoRel", "0..1;4..5;15..16", "8..12"), RAW)["implicit_relations"]
    assert (relation["arg1"], relation["arg2"]) == ([0, 3], [4, 7])


def test_unusable_lines():
    lines = [line("Implicit", "0..5", "", "Expansion"), line("Implicit", "0..5", "8..12", "Undecided")]
    assert layers("\n".join(lines), RAW)["implicit_relations"] == []
    with pytest.raises(ValueError, match="fields"):
        layers("Implicit|0..5", RAW)


SPANS = st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), max_size=3).map(
    lambda spans: ";".join(f"{min(span)}..{max(span)}" for span in spans)
)


@given(SPANS, SPANS)
def test_arguments_never_overlap(arg1, arg2):
    for relation in layers(line("NoRel", arg1, arg2), RAW)["implicit_relations"]:
        (a, b), (c, d) = relation["arg1"], relation["arg2"]
        assert 0 <= a < b <= c < d <= len(RAW.text)
