from datetime import datetime, timedelta
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.results.ordering import MAX_DATE_EDGES, EventOrder, reduce_order


def days(first, length=1):
    start = datetime(2024, 3, 1) + timedelta(first)
    return start, start + timedelta(length)


def test_only_what_is_not_implied_is_stored():
    ranks = np.array([2, 0, 1, 2, 1])
    labels = np.select([ranks[:, None] < ranks, ranks[:, None] > ranks], [0, 1], default=2)
    assert reduce_order(labels, 10, same=[[0, 3]]) == [
        [11, "before", 12],
        [11, "before", 14],
        [12, "before", 10],
        [12, "overlap", 14],
        [14, "before", 10],
    ]


def test_relations_follow_from_order_and_coreference():
    order = EventOrder(6, [[0, "after", 1], [2, "before", 3], [3, "overlap", 4]], [[0, 2]], [None] * 6)
    assert [order.relation(1, event) for event in (0, 2, 3, 4)] == ["before", "before", "before", "unknown"]
    assert [order.relation(*pair) for pair in [(3, 0), (2, 0), (4, 3)]] == ["after", "overlap", "overlap"]
    assert order.earliest_first() == [1, 0, 2, 3, 4, 5]
    assert order.edges() == [(0, 2, "overlap"), (0, 3, "before"), (1, 0, "before"), (3, 4, "overlap")]


def test_dates_order_unlinked_events_and_those_tied_to_them():
    order = EventOrder(4, [[3, "before", 2]], [], [days(9), None, days(1), None])
    assert [order.relation(0, event) for event in (1, 2, 3)] == ["unknown", "after", "after"]
    assert order.earliest_first() == [1, 3, 2, 0]
    assert order.edges() == [(2, 0, "before"), (3, 2, "before")]


def test_the_stored_order_beats_dates():
    order = EventOrder(3, [[0, "before", 1]], [], [days(9), days(1), days(5)])
    assert order.earliest_first() == [2, 0, 1]


def test_no_events():
    order = EventOrder(0, [], [], [])
    assert order.earliest_first() == order.edges() == reduce_order(np.zeros((0, 0), dtype=int)) == []


@pytest.mark.parametrize(
    ("stored", "same", "message"),
    [
        ([[0, "before", 1], [1, "before", 2], [0, "after", 2]], [], "cycle: 0 before 1 before 2 before 0"),
        ([[0, "before", 2]], [[0, 2]], "cycle: 0=2 before 0=2"),
        ([[0, "before", -1]], [], "no event -1"),
        ([[0, "during", 1]], [], "'during'"),
    ],
)
def test_a_bad_order_is_named(stored, same, message):
    with pytest.raises(ValueError, match=message):
        EventOrder(3, stored, same, [None] * 3)


def test_crowded_dates_give_few_edges_and_leave_no_event_out():
    order = EventOrder(2000, [], [], [days(1)] * 1000 + [days(0)] * 1000)
    edges = order.edges()
    assert len(edges) == 1000 * MAX_DATE_EDGES
    assert len({event for edge in edges for event in edge[:2]}) == 2000
    assert order.earliest_first() == [*range(1000, 2000), *range(1000)]


@given(
    st.permutations(range(9)),
    st.lists(st.sampled_from(list(combinations(range(9), 2))), max_size=9),
    st.lists(st.none() | st.builds(days, st.integers(0, 8), st.integers(1, 3)), min_size=9, max_size=9),
)
def test_edges_and_sequence_agree_with_the_relations(events, links, intervals):
    order = EventOrder(9, [[events[a], "before", events[b]] for a, b in links], [], intervals)
    graph = nx.DiGraph([pair for pair in product(range(9), repeat=2) if order.relation(*pair) == "before"])
    graph.add_nodes_from(range(9))
    assert set(nx.transitive_closure(graph).edges) == set(graph.edges)
    assert {edge[:2] for edge in order.edges()} == set(nx.transitive_reduction(graph).edges)
    assert order.earliest_first() == list(nx.lexicographical_topological_sort(graph))
