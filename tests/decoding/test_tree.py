from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.decoding.tree import build_tree


def split_top_down(strengths, start, end):
    if end - start < 2:
        return []
    middle = max(range(start + 1, end), key=lambda i: strengths[i - 1])
    return [
        *split_top_down(strengths, start, middle),
        (start, middle, end),
        *split_top_down(strengths, middle, end),
    ]


@given(st.lists(st.integers(0, 4), max_size=12))
def test_matches_splitting_at_the_strongest_boundary(strengths):
    assert build_tree(strengths) == split_top_down(strengths, 0, len(strengths) + 1)


def test_an_endless_sentence_needs_no_recursion():
    assert build_tree([0.0] * 5000)[-1] == (4999, 5000, 5001)
