import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from thinc.api import NumpyOps

from spacy_discourse.models.head import Head, HeadSize
from spacy_discourse.models.items import CHOICE, Lesson, answers, choice_lesson, make_items
from spacy_discourse.models.pieces import EncoderShape
from spacy_discourse.models.reading import Reading
from spacy_discourse.models.tasks.tagging import tagged_words, tagging_lesson
from spacy_discourse.models.vectors import Vectors

ROWS = np.array([[[0, 1], [0, 4]], [[2, 5], [5, 6]]])
ITEMS = make_items(ROWS, ROWS[::-1], [["a", "b", "a"]], (np.array([0, 0, 1]), np.array([0, 1, 1])))


def random_head(labels):
    random = np.random.default_rng(0)
    head = Head.untrained(ITEMS, 3, HeadSize(4, 8), NumpyOps()).with_labels(labels)
    return Head(labels, {name: random.normal(0, 0.4, array.shape) for name, array in head.arrays().items()})


@pytest.mark.parametrize(
    ("labels", "lesson"),
    [
        ({"x": ["p", "q"]}, Lesson(ITEMS, {"x": answers(["p", None, {"p": 0.3, "q": 0.7}])})),
        ({CHOICE: [CHOICE]}, choice_lesson(ITEMS, np.array([0, 0, 1]), np.array([False, True, False]))),
    ],
)
def test_the_gradient_matches_finite_differences(labels, lesson):
    head, pieces = random_head(labels), np.random.default_rng(1).normal(size=(6, 3)).astype("float32")
    head.learn(vectors := Vectors(pieces), [(lesson, 0)], 1.0, 0.0)
    expected = np.zeros_like(pieces)
    for cell in np.ndindex(pieces.shape):
        nudge = np.zeros_like(pieces)
        nudge[cell] = 0.004
        up, down = (head.loss(head.scores(Vectors(pieces + d), ITEMS), [lesson])[0] for d in (nudge, -nudge))
        expected[cell] = (up - down) / 0.008
    assert abs(expected).max() > 0.005
    np.testing.assert_allclose(vectors.gradient(), expected, atol=5e-4)


def test_new_labels_leave_the_old_scores_alone():
    head, vectors = random_head({"x": ["p", "q"]}), Vectors(np.eye(6, 3, dtype="float32"))
    grown = head.with_labels({"x": ["new", "q", "p"]})
    np.testing.assert_allclose(
        grown.scores(vectors, ITEMS)[:, [2, 1]], head.scores(vectors, ITEMS), atol=1e-5
    )


def test_pooling_is_exact_at_the_end_of_a_long_text():
    pieces = np.random.default_rng(0).normal(5, 1, size=(500_000, 2)).astype("float32")
    pooled = Vectors(pieces).pool(np.array([[[499_990, 499_993]]]))
    np.testing.assert_allclose(pooled[0], pieces[499_990:499_993].mean(axis=0), atol=1e-3)


@given(st.integers(0, 200), st.integers(9, 40), st.integers(0, 4))
def test_windows_keep_every_piece_once(count, size, context):
    windows = list(EncoderShape(8, 1, 1, 1e-12, -1, -2, size, context).windows(np.arange(count)))
    assert [piece for window in windows for piece in window.ids[window.keep]] == list(range(count))
    assert all(len(w.ids) <= size + 2 and (w.ids[0], w.ids[-1]) == (-1, -2) for w in windows)


@given(st.sets(st.sampled_from([(0, 2), (2, 3), (3, 5), (6, 7), (7, 10)])))
def test_tags_decode_to_the_words_that_made_them(nlp, words):
    reading = Reading("甲乙丙丁戊，己庚辛壬。", "zh", nlp.get_pipe("missing_topic").backbone.tokenizer)
    tags = tagging_lesson(reading, sorted(words)).answers["tag"].columns
    found, chances = tagged_words(reading, np.eye(3)[tags])
    assert found == sorted(words) and chances == pytest.approx([1] * len(words))
