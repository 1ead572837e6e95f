import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from spacy_discourse.labelling.agreement import agree, label_agreement, people_agreement, span_agreement

TEXT = "昨天小周到了车站，买了票，又买了水。"
FIRST = "1 T1:昨天=2024-03-04 *到=到达:m1@1\n2 su> <s:小周 *买:a2@1#A\n3 |su>[又] <s *买:a#A"
SECOND = "1 T1:昨天=? *到:m1@1\n2 |su> <x:车站 *买:a0\n3 pa[又] *买"


def test_kappa_discounts_chance():
    pairs = [("a", "a")] * 4 + [("b", "b")] * 3 + [("a", "b")] * 2 + [("b", "a")]
    assert agree(pairs) == (10, 0.7, 0.4, 0.6)


def test_kappa_is_undefined_for_one_label_and_no_items():
    assert agree([("a", "a")]).kappa is None
    with pytest.raises(ValueError, match="at least one item"):
        agree([])


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc"))))
def test_kappa_is_cohens(pairs):
    pairs = [("a", "b"), *pairs]
    assert agree(pairs).kappa == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))


def test_labels_are_compared_on_shared_items(label):
    scores = label_agreement([label(TEXT, FIRST)], [label(TEXT, SECOND)])
    assert {name: score[:2] for name, score in scores.items()} == {
        "PDTB class": (2, 0.5),
        "PDTB class, implicit only": (1, 1),
        "Compound category": (2, 1),
        "Compound subtype": (2, 0.5),
        "Frame relation": (2, 0.5),
        "Roles": (1, 1),
        "Topic source": (1, 0),
        "Frame name": (3, 2 / 3),
        "Core target": (3, 1),
        "Event type": (2, 1),
        "Event status": (2, 1),
        "Event order": (1, 0),
    }


def test_spans_are_counted_as_shared_second_and_first(label):
    counts = span_agreement([label(TEXT, FIRST)], [label(TEXT, SECOND)])
    assert {name: count[:3] for name, count in counts.items()} == {
        "Tree nodes": (0, 2, 2),
        "Tree nodes, compound only": (0, 2, 2),
        "Relation words": (1, 1, 1),
        "Time expressions": (1, 1, 1),
        "Time expressions with values": (0, 1, 1),
        "Clauses that lack a topic": (1, 1, 2),
        "Topic phrases": (0, 1, 2),
        "Frame targets": (3, 3, 3),
        "Event triggers": (2, 2, 3),
        "Event-time links": (1, 1, 2),
        "Event coreference": (0, 0, 1),
    }


def test_passes_over_different_passages_are_refused(label):
    with pytest.raises(ValueError, match="only one has.*p2"):
        span_agreement([label(TEXT, FIRST)], [label(TEXT, FIRST, id="p2")])


def test_our_labels_are_compared_with_peoples(label):
    essay = label(TEXT, FIRST, corpus="cedcc")
    ours = [{**node, "corpus": "cedcc", "document": "d1"} for node in label(TEXT, FIRST)["frame_relations"]]
    ours[0]["label"] = "purpose"
    assert people_agreement(ours, [essay]) == {"cedcc": (2, 0.5, 0, 1)}
    with pytest.raises(ValueError, match="cedcc has no relation"):
        people_agreement([{**ours[0], "arg1": [1, 2]}], [essay])
