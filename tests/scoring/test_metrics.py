import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score

from spacy_discourse.scoring.calibration import Judged, calibration_error, judge
from spacy_discourse.scoring.counts import Counts, by_label, compare_overlapping, macro_f1, total
from spacy_discourse.scoring.layers import count_compound, count_events, count_topics, is_right_topic
from spacy_discourse.scoring.timeline import (
    agrees_at_grain,
    count_coreference,
    count_time_links,
    count_time_values,
)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abd")), min_size=1))
def test_accuracy_and_macro_f1_agree_with_scikit_learn(pairs):
    counts, sides = list(by_label(pairs).values()), list(zip(*pairs, strict=True))
    assert total(counts).recall == pytest.approx(accuracy_score(*sides))
    assert macro_f1(counts) == pytest.approx(f1_score(*sides, average="macro"))


def test_an_overlapping_span_matches_once():
    assert compare_overlapping([[0, 2], [2, 4], [8, 9]], [[1, 4], [5, 6], [9, 10]]) == Counts(1, 3, 3)


def relation(arg1, arg2, label, score=1.0):
    return {"arg1": arg1, "arg2": arg2, "label": label, "score": score}


TEXT = "下雨了，路很滑，车开得慢。"
GOLD = {"text": TEXT, "compound_relations": [relation([0, 7], [8, 12], "causal")]}
FOUND = {
    "text": TEXT,
    "compound_relations": [
        relation([0, 3], [4, 12], "causal", 0.6),
        relation([4, 7], [8, 12], "causal", 0.9),
    ],
}


def test_a_relation_is_matched_by_boundary_and_a_tree_node_by_both_arguments():
    counts = count_compound(GOLD, FOUND)
    assert (counts["compound"], counts["compound_tree"]) == (Counts(1, 2, 1), Counts(0, 2, 1))


def test_partial_labels_do_not_make_other_places_wrong():
    assert count_compound({**GOLD, "partial": ["compound_relations"]}, FOUND)["compound"] == Counts(1, 1, 1)


def test_thresholds_drop_predictions_and_keep_the_labelled_total():
    judged = judge(GOLD, FOUND, "compound_relations", "label")
    assert [judged.at_least(least) for least in (0.5, 0.9, 0.95)] == [
        Counts(1, 2, 1),
        Counts(1, 1, 1),
        Counts(0, 0, 1),
    ]


def test_calibration_error_weighs_bins_and_does_not_let_them_cancel():
    judged = Judged([(0.95, True), (0.95, False), (1.0, True), (0.6, True)], 9)
    assert calibration_error(judged.binned().values()) == pytest.approx((0.9 + 0.4) / 4)


@pytest.mark.parametrize(
    ("span", "right"), [([4, 6], True), ([2, 6], True), ([3, 5], False), ([0, 9], False)]
)
def test_a_topic_holds_the_head_and_is_not_too_long(span, right):
    assert is_right_topic([3, 6], span, "他买了新汽车回家去") is right


def test_unstated_topics_are_left_out():
    gaps = [
        {"clause": [0, 3], "source": "unstated"},
        {"clause": [8, 12], "topic": [4, 5], "source": "object"},
    ]
    found = [{"clause": [8, 12], "topic": [1, 2], "source": "object"}]
    counts = count_topics({"text": TEXT, "missing_topics": gaps}, {"text": TEXT, "missing_topics": found})
    assert counts == {"gap": Counts(1, 1, 1), "topic": Counts(0, 1, 1), "topic_object": Counts(1, 1, 1)}


@pytest.mark.parametrize(
    ("label", "value", "agrees"),
    [
        ("2024-03-08", "2024-03-08T18:00/2024-03-08T23:59", True),
        ("2024-03-04T15:00", "2024-03-04T15:00/2024-03-04T15:59", True),
        ("1980/1989", "1980-01-01T00:00/1989-12-31T23:59", True),
        ("2024-03-04T15:00", "2024-03-04T15:30", False),
        ("2024-03-04T00:00", "2024-03-04", False),
        ("2024-03-01", "2024-03", False),
        ("1980/1989", "1980", False),
    ],
)
def test_values_agree_at_the_labels_grain(label, value, agrees):
    assert agrees_at_grain(label, value) is agrees


def timeline(links=(None, None, None), **parts):
    events = [{"trigger": [i, i + 1], "time": link} for i, link in enumerate(links)]
    return {"text": TEXT, "timeline": {"events": events, **parts}}


def test_a_missed_time_is_wrong_and_a_wider_span_is_not():
    gold = timeline(times=[{"span": [4, 6], "value": "2024"}, {"span": [8, 10], "value": "2025"}])
    assert count_time_values(gold, timeline(times=[{"span": [3, 6], "value": "2024"}])) == Counts(1, 1, 2)


def test_time_links_are_matched_by_span_and_not_by_index():
    gold = timeline((0, 0, None), times=[{"span": [8, 10]}])
    found = timeline((1, 0, 1), times=[{"span": [4, 6]}, {"span": [8, 9]}])
    assert count_time_links(gold, found) == Counts(1, 3, 2)


def test_order_and_coreference_count_implied_pairs():
    gold, found = timeline(order=[[0, "before", 1], [1, "before", 2]]), timeline(order=[[0, "before", 2]])
    assert count_events(gold, found)["order"] == Counts(1, 1, 3)
    assert count_coreference(timeline(same=[[0, 1, 2]]), timeline(same=[[0, 2]])) == Counts(1, 1, 3)
