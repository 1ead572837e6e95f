import numpy as np
import pytest

from spacy_discourse.classic.global_order import GlobalOrder
from spacy_discourse.classic.parse import Labelled
from spacy_discourse.classic.propagation import propagate
from spacy_discourse.results.ordering import AFTER, BEFORE, OVERLAP, UNKNOWN
from spacy_discourse.results.record import event_order

CLAUSE = "吃/VV/advcl/2 以前/LC/case/0 洗/VV/ROOT/2"


def timeline(starts, **fields):
    return {"times": [], "events": [{"trigger": [i, i + 1]} for i in starts], **fields}


def ordering(method, parsed, given):
    return event_order(method.order(parsed, given)).relation


@pytest.fixture
def method(parse):
    """Its classifier always follows the text's order, and its rules say otherwise."""
    method = GlobalOrder()
    examples = [Labelled(parse(CLAUSE), {"timeline": timeline([0, 3], order=[[0, "after", 1]])})] * 5
    method.fit(examples, examples)

    def in_text_order(events, block):
        chances = np.full((len(block), len(block), 4), 0.1)
        chances[(*np.triu_indices(len(block), 1), BEFORE)] = 0.7
        chances[(*np.tril_indices(len(block), -1), AFTER)] = 0.7
        return chances

    method.pair_chances = in_text_order
    return method


def test_rules_are_learned_from_frequent_cues(method):
    assert method.learned["rules"] == {"connectives": {"以前": "after"}, "types": {"吃 洗": "after"}}


def test_dev_removes_a_connective_that_it_contradicts(parse):
    train, dev = (
        [Labelled(parse(CLAUSE), {"timeline": timeline([0, 3], order=[[0, label, 1]])})] * 4
        for label in ("after", "overlap")
    )
    (method := GlobalOrder()).fit(train, dev)
    assert method.learned["proposed"] == {"connectives": 1, "types": 0}
    assert method.learned["rules"]["connectives"] == {}


def test_hard_constraints_beat_connectives_which_beat_types(method, parse):
    parsed = parse(CLAUSE)
    method.learned["rules"]["types"]["吃 洗"] = "overlap"
    for constraints, label in ((), "before"), (["types"], "overlap"), (["types", "connectives"], "after"):
        method.constraints = constraints
        assert ordering(method, parsed, timeline([0, 3]))(0, 1) == label
    method.constraints = ["coreference", "connectives"]
    assert ordering(method, parsed, timeline([0, 3], same=[[0, 1]]))(0, 1) == "overlap"


def test_dates_are_hard(method, parse):
    times = [{"span": [1, 2], "value": day} for day in ("2020-01-01", "2020-01-02")]
    dated = {"times": times, "events": [{"trigger": [0, 1], "time": 0}, {"trigger": [3, 4], "time": 1}]}
    assert ordering(method, parse(CLAUSE), dated)(0, 1) == "before"


def test_a_long_text_is_ordered_across_blocks(method, parse):
    parsed = parse(" ".join(f"走/VV/ROOT/{i}" for i in range(70)))
    relation = ordering(method, parsed, timeline(range(70), same=[[40, 41]]))
    assert (relation(0, 69), relation(40, 41)) == ("before", "overlap")


def test_propagation_changes_only_the_pairs_that_it_does_not_trust():
    chances = np.tile([0.2, 0.2, 0.2, 0.4], (5, 5, 1))
    chances[0, 1] = chances[1, 2] = [0.95, 0.05, 0, 0]
    labels = propagate(chances, [(2, 3)], [{(0, 1): "after"}])
    assert labels[0, 1:].tolist() == [BEFORE, BEFORE, BEFORE, UNKNOWN]
    assert labels[2, 3] == OVERLAP
