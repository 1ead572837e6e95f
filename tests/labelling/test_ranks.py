from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.labelling.passage import NotationError
from spacy_discourse.labelling.ranks import compare, read_rank
from spacy_discourse.results.record import event_order

CONVERSE = {"before": "after", "after": "before", "overlap": "overlap", "unknown": "unknown"}
ENDS = st.lists(st.integers(0, 6).map(str), min_size=1, max_size=2).map(sorted)
RANKS = st.just("?") | st.builds(str.join, st.sampled_from("-~"), ENDS)


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        ("2", "2.5", "before"),
        ("9", "10", "before"),
        ("3", "3", "overlap"),
        ("2-5", "5", "overlap"),
        ("2~5", "3", "unknown"),
        ("2~5", "6", "before"),
        ("2~5", "1-6", "overlap"),
        ("2~5", "4-6", "unknown"),
        ("2~5", "2~5", "unknown"),
        ("?", "1", "unknown"),
    ],
)
def test_ranks_compare_both_ways(a, b, relation):
    assert compare(read_rank(a), read_rank(b)) == relation
    assert compare(read_rank(b), read_rank(a)) == CONVERSE[relation]


def test_a_backward_range_is_refused():
    with pytest.raises(NotationError, match="ends before it starts"):
        read_rank("5~2")


@given(st.lists(RANKS, min_size=2, max_size=7))
def test_the_stored_order_has_no_cycle_and_gives_back_every_pair(label, ranks):
    record = label("跑" * len(ranks), "1 " + " ".join(f"跑^{n}:m{rank}" for n, rank in enumerate(ranks, 1)))
    order = event_order(record["timeline"])
    for (i, a), (j, b) in combinations(enumerate(map(read_rank, ranks)), 2):
        assert order.relation(i, j) == compare(a, b) == CONVERSE[compare(b, a)]
