import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.corpora.annotations import reduced_order


def test_repeated_and_contradicted_pairs_go():
    pairs = [(1, "overlap", 0), (0, "overlap", 1), (2, "before", 3), (3, "before", 2)]
    assert reduced_order([*pairs, (4, "before", 5), (5, "overlap", 4)]) == [
        [0, "overlap", 1],
        [4, "before", 5],
    ]


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(1, 4))))
def test_before_pairs_are_the_transitive_reduction(steps):
    edges = [(start, start + step) for start, step in steps]
    order = reduced_order((i, "before", j) for i, j in edges)
    assert {(i, j) for i, _, j in order} == set(nx.transitive_reduction(nx.DiGraph(edges)).edges)
