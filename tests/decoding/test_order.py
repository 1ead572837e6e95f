import subprocess
import sys
from datetime import datetime, timedelta
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.decoding import program
from spacy_discourse.decoding.order import RELATIONS, solve_block
from spacy_discourse.results.ordering import EventOrder, reduce_order


def days(first, length=1):
    start = datetime(2024, 3, 1) + timedelta(first)
    return start, start + timedelta(length)


def scores(n_events, beliefs):
    probabilities = np.tile([0.2, 0.2, 0.2, 0.4], (n_events, n_events, 1))
    for pair, (relation, probability) in beliefs.items():
        probabilities[pair] = (1 - probability) / 3
        probabilities[pair][RELATIONS.index(relation)] = probability
    return np.log(probabilities)


def names(result):
    return [RELATIONS[result.labels[pair]] for pair in combinations(range(len(result.labels)), 2)]


def is_transitive(labels):
    before = labels == 0
    return not (before @ before & ~before).any() and (before == (labels == 1).T).all()


def total(log_probs, labels):
    return sum(log_probs[i, j, labels[i, j]] for i, j in combinations(range(len(labels)), 2))


CYCLE = scores(3, {(0, 1): ("before", 0.9), (1, 2): ("before", 0.8), (0, 2): ("after", 0.5)})


def test_the_weakest_pair_of_a_cycle_gives_way():
    assert names(solve_block(CYCLE, [], [None] * 3)) == ["before"] * 3


def test_dates_beat_scores_and_preferences():
    result = solve_block(CYCLE, [], [days(5), days(1), None], [{(0, 1): "before"}])
    assert names(result) == ["after", "after", "before"]


def test_a_preference_beats_scores_and_yields_to_earlier_ones():
    connectives = {(0, 1): "after", (1, 2): "after"}
    assert names(solve_block(CYCLE, [], [None] * 3, [connectives, {(0, 2): "overlap"}])) == ["after"] * 3
    result = solve_block(CYCLE, [], [None] * 3, [{(0, 2): "overlap"}, connectives])
    assert names(result) == ["after", "overlap", "before"]


def test_coreferent_events_pool_their_evidence():
    result = solve_block(scores(3, {(0, 1): ("after", 0.9)}), [[0, 2]], [None] * 3)
    assert (names(result), result.same) == (["after", "overlap", "before"], [[0, 2]])


def test_coreference_against_the_dates_is_dropped():
    result = solve_block(scores(3, {}), [[0, 1, 2]], [days(1), days(2), days(0, 9)])
    assert (names(result), result.same) == (["before", "overlap", "after"], [[0, 2]])


def test_consistent_labels_need_no_solver():
    code = (
        "import sys, numpy; from spacy_discourse.decoding.order import solve_block;"
        "solve_block(numpy.log(numpy.tile([.7, .1, .1, .1], (9, 9, 1))), [], [None] * 9);"
        "sys.exit('pulp' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("seed", range(5))
def test_the_optimum_is_that_of_an_exhaustive_search(seed):
    log_probs = np.random.default_rng(seed).normal(size=(4, 4, 4)) + [1, 1, 0, 0]
    upper = np.triu_indices(4, 1)
    best = -np.inf
    for choice in product(range(4), repeat=6):
        labels = np.full((4, 4), 2)
        labels[upper], labels.T[upper] = choice, np.array([1, 0, 2, 3])[list(choice)]
        if is_transitive(labels):
            best = max(best, total(log_probs, labels))
    assert total(log_probs, solve_block(log_probs, [], [None] * 4).labels) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(15))
def test_all_constraints_at_once_reach_the_same_optimum(seed):
    log_probs = np.random.default_rng(seed).normal(size=(9, 9, 4))
    lazy, full = (solve_block(log_probs, [], [None] * 9, all_constraints=flag) for flag in (False, True))
    assert total(log_probs, lazy.labels) == pytest.approx(total(log_probs, full.labels))


def test_the_fallback_also_drops_the_weakest_pair():
    assert names(solve_block(CYCLE, [], [None] * 3, max_triangles=0)) == ["before"] * 3


def test_noise_past_the_limits_still_gives_an_order():
    log_probs = np.random.default_rng(0).normal(size=(32, 32, 4)) + [2, 2, 0, 0]
    assert is_transitive(solve_block(log_probs, [], [None] * 32).labels)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="shape"):
        solve_block(CYCLE, [], [None])
    with pytest.raises(ValueError, match="no event 3"):
        solve_block(CYCLE, [[0, 3]], [None] * 3)
    with pytest.raises(ValueError, match="'during'"):
        solve_block(CYCLE, [], [None] * 3, [{(0, 1): "during"}])
    with pytest.raises(ValueError, match="start before it ends"):
        solve_block(CYCLE, [], [days(1, 0), None, None])


@st.composite
def block_inputs(draw):
    n_events = draw(st.integers(1, 8))
    event = st.integers(0, n_events - 1)
    log_probs = np.random.default_rng(draw(st.integers(0, 999))).normal(size=(n_events, n_events, 4))
    log_probs[draw(event), draw(event), draw(st.integers(0, 3))] = draw(st.floats())
    interval = st.none() | st.builds(days, st.integers(0, 6), st.integers(1, 4))
    return (
        log_probs,
        draw(st.lists(st.lists(event, min_size=2, max_size=3), max_size=2)),
        draw(st.lists(interval, min_size=n_events, max_size=n_events)),
        draw(st.lists(st.dictionaries(st.tuples(event, event), st.sampled_from(RELATIONS)), max_size=2)),
    )


@given(st.lists(block_inputs(), min_size=1, max_size=3), st.sampled_from([0, program.MAX_ROUNDS]))
def test_no_scores_or_dates_give_a_cycle_or_contradict_the_dates(inputs, rounds):
    order, same, intervals, expected = [], [], [], {}
    for block in inputs:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(program, "MAX_ROUNDS", rounds)
            labels, groups = solve_block(*block)
        assert is_transitive(labels)
        offset = len(intervals)
        order += reduce_order(labels, offset, groups)
        same += [[offset + event for event in group] for group in groups]
        intervals += block[2]
        expected |= {(offset + i, offset + j): RELATIONS[label] for (i, j), label in np.ndenumerate(labels)}

    whole = EventOrder(len(intervals), order, same, intervals)
    assert {pair: whole.relation(*pair) for pair in expected} == expected
    for (i, a), (j, b) in product(enumerate(intervals), repeat=2):
        assert not (a and b and a[1] <= b[0]) or whole.relation(i, j) == "before"
    assert all(whole.relation(i, j) != "after" for i, j in combinations(whole.earliest_first(), 2))


def test_the_solver_keeps_nothing_of_its_first_caller():
    script = """if True:
        import sys, weakref, numpy as np
        from spacy_discourse.decoding.order import solve_block
        def caller():
            scores = np.zeros((3, 3, 4))
            scores[0, 1, 0] = scores[1, 2, 0] = scores[0, 2, 1] = 1
            solve_block(scores, [], [None] * 3)
            return weakref.ref(scores)
        print(caller()(), "pulp" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "None True\n"
