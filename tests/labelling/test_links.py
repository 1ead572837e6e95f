from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.labelling.links import CODES
from spacy_discourse.labelling.passage import NotationError
from spacy_discourse.results.labels import SUBTYPES
from spacy_discourse.results.record import check_record

TEXT = "虽然天冷，路也滑，但他来了。大家很高兴。"


def arguments(record):
    text = record["text"]
    return [(text[slice(*n["arg1"])], text[slice(*n["arg2"])]) for n in record["frame_relations"]]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("2 |pa\n3 cc>", [("虽然天冷", "路也滑"), ("虽然天冷，路也滑", "但他来了")]),
        ("2 pa\n3 cc>", [("虽然天冷", "路也滑，但他来了"), ("路也滑", "但他来了")]),
        ("2 +\n3 cc>", [("虽然天冷，路也滑", "但他来了")]),
    ],
)
def test_bars_shape_the_tree(label, lines, expected):
    assert arguments(label(TEXT, f"{lines}\n4 no", "tree")) == expected


def test_one_link_gives_all_three_label_sets(label):
    record = label(TEXT, "2 |ex/T\n3 cc>[但,虽然]\n4 ca<", "tree")
    assert [n["label"] for n in record["frame_relations"]] == ["explanation", "contrast", "cause"]
    assert [(n["label"], n["subtype"]) for n in record["compound_relations"]] == [
        ("coordinate", "parallel"),
        ("adversative", "concession"),
    ]
    assert [(n["label"], n.get("roles")) for n in record["implicit_relations"]] == [
        ("Temporal", None),
        ("Contingency", ["effect", "cause"]),
    ]
    assert [(n["label"], n["connectives"]) for n in record["explicit_relations"]] == [
        ("Comparison", [[0, 2], [9, 10]])
    ]


def test_attribution_is_only_a_frame_relation(label):
    record = label("她说，水开了。", "2 at>", "tree")
    assert record["frame_relations"][0]["roles"] == ["speaker", "content"]
    assert record["compound_relations"] == record["implicit_relations"] == []


@pytest.mark.parametrize(
    ("words", "spans"), [("又", [[5, 6]]), ("1又", [[1, 2]]), ("又,又", [[1, 2], [5, 6]])]
)
def test_relation_words_are_sought_nearest_first(label, words, spans):
    assert label("他又唱歌，又跳舞。", f"2 pa[{words}]", "tree")["frame_relations"][0]["connectives"] == spans


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("2 pa\n4 ca>", r"clauses \[3\] need a link"),
        ("2 |pa[但]\n3 cc>\n4 no", "但 is not in clauses 1-2"),
        ("2 |pa[3但]\n3 cc>\n4 no", "outside the arguments"),
        ("2 |pa[1也]\n3 cc>\n4 no", "not in clause 1"),
        ("2 |+\n3 cc>\n4 no", "cannot read"),
    ],
)
def test_faults_are_refused(label, lines, fault):
    with pytest.raises(NotationError, match=fault):
        label(TEXT, lines, "tree")


LINKS = st.just("+") | st.builds(
    lambda n, code: "|" * n + code, st.integers(0, 3), st.sampled_from(list(CODES))
)


@given(st.lists(LINKS, max_size=8))
def test_any_links_give_a_tree_with_subtypes_in_their_category(label, links):
    lines = "\n".join(f"{number} {link}" for number, link in enumerate(links, 2))
    record = label("雨停了，" * len(links) + "天晴了。", lines, "tree")
    check_record(record)
    nodes = record["frame_relations"]
    assert len(nodes) == len(links) - links.count("+")
    for (a, b), (c, d) in combinations([n[side] for n in nodes for side in ("arg1", "arg2")], 2):
        assert b <= c or d <= a or a <= c < d <= b or c <= a < b <= d
    assert all(n["subtype"] in SUBTYPES[n["label"]] for n in record["compound_relations"])
