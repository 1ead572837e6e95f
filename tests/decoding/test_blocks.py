from datetime import datetime
from itertools import combinations
from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.decoding import blocks as module
from spacy_discourse.decoding.blocks import blocks, solve_blocks
from spacy_discourse.results.ordering import EventOrder


def test_blocks_are_even_and_overlap():
    assert blocks(0) == []
    assert blocks(32) == [range(32)]
    assert blocks(70) == [range(27), range(21, 48), range(42, 70)]


def test_a_story_in_order_is_one_chain_across_blocks():
    scored = [(b, np.log(np.tile([0.7, 0.1, 0.1, 0.1], (len(b), len(b), 1))), []) for b in blocks(100)]
    order, _ = solve_blocks(scored, [None] * 100)
    assert sorted(order) == [[i, "before", i + 1] for i in range(99)]


@given(st.integers(0, 2**16), st.integers(2, 16))
def test_no_cycle_and_no_contradicted_date_whatever_the_scores(seed, count):
    random = np.random.default_rng(seed)
    days = [
        sorted(random.choice(8, 2, replace=False) + 1) if random.random() < 0.5 else None
        for _ in range(count)
    ]
    intervals = [span and (datetime(2024, 1, span[0]), datetime(2024, 1, span[1])) for span in days]
    with patch.multiple(module, MAX_BLOCK_SIZE=6, SHARED=3):
        scored = [
            (b, random.normal(size=(len(b), len(b), 4)), [sorted(random.choice(len(b), 2, replace=False))])
            for b in blocks(count)
        ]
        order, same = solve_blocks(scored, intervals)
    undated = EventOrder(count, order, same, [None] * count)  # raises on a cycle
    dated = EventOrder(count, order, same, intervals)
    for i, j in combinations(range(count), 2):
        for a, b in ((i, j), (j, i)):
            if intervals[a] and intervals[b] and intervals[a][1] <= intervals[b][0]:
                assert dated.relation(a, b) == "before"
                assert undated.relation(a, b) != "after"
