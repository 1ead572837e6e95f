"""What a head is asked, and what it should have answered."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

# The label of "no relation", "no gap" and the like. No real label is empty.
NOTHING = ""
# The one output of a head that picks the best item of each contest.
CHOICE = "choice"
# An output that only helps the others learn.
HINT = "hint"
# The labels of a yes-or-no output, in the order of its columns.
NO_YES = ("no", "yes")


class Items(NamedTuple):
    """Each item pairs a row of `left` with a row of `right`, and adds hashed `features`.

    A row is a few piece ranges, shape (slots, 2). Items share rows, so a row is projected only once.
    """

    left: np.ndarray
    right: np.ndarray
    pairs: np.ndarray
    features: np.ndarray


def make_items(
    left: np.ndarray,
    right: np.ndarray,
    features: Sequence[np.ndarray | Sequence[str]],
    pairs: tuple[np.ndarray, np.ndarray] | None = None,
) -> Items:
    """Each feature is a column of numbers or strings. Without `pairs`, row i goes with row i."""
    pairs = pairs or (np.arange(len(left)), np.arange(len(right)))
    values = [c if isinstance(c, np.ndarray) else [crc32(word.encode()) for word in c] for c in features]
    keys = np.array(values, dtype=np.int64).view(np.uint64).T
    salted: np.ndarray = keys * 64 + np.arange(len(features), dtype=np.uint64)
    hashed = (salted * 0x9E3779B97F4A7C15) >> 40
    return Items(left, right, np.array(pairs, dtype=np.int32).T, hashed.astype(np.int32))


def cross(*columns: np.ndarray) -> np.ndarray:
    """One feature from several."""
    crossed = columns[0].astype(np.int64)
    for column in columns[1:]:
        crossed = crossed * 1_000_003 + column
    return crossed


def bucket(counts: np.ndarray) -> np.ndarray:
    """Small counts stay apart, and large ones fall together."""
    return (np.sign(counts) * np.log2(1 + np.abs(counts)) * 2).astype(np.int64)


def clamp(values: np.ndarray, low: int | np.ndarray, high: int | np.ndarray) -> np.ndarray:
    """`np.clip`, without the checks that are most of its time on a sentence's worth of values."""
    return np.minimum(np.maximum(values, low), high)


class Answers(NamedTuple):
    """Item `items[k]` should give `labels[columns[k]]` the probability mass `weights[k]`."""

    labels: Sequence[str]
    items: np.ndarray
    columns: np.ndarray
    weights: np.ndarray


def answers(golds: Sequence[str | Mapping[str, float] | None], weight: float = 1.0) -> Answers:
    """Each item's label, its distribution over labels, or None where it was not labelled."""
    labels: dict[str, int] = {}
    cells = [
        (item, labels.setdefault(label, len(labels)), mass * weight)
        for item, gold in enumerate(golds)
        if gold is not None
        for label, mass in ({gold: 1.0} if isinstance(gold, str) else gold).items()
    ]
    items, columns, weights = np.array(cells, dtype=np.float64).reshape(-1, 3).T
    return Answers(list(labels), items.astype(np.int32), columns.astype(np.int32), weights.astype(np.float32))


def numbered_answers(labels: Sequence[str], golds: np.ndarray, weight: float = 1.0) -> Answers:
    """Each item's index into `labels`, or -1 where it was not labelled."""
    items = np.flatnonzero(golds >= 0).astype(np.int32)
    return Answers(labels, items, golds[items].astype(np.int8), np.full(len(items), weight, dtype=np.float32))


class Lesson(NamedTuple):
    """`answers` is keyed by output. For a choice, `contests` numbers the runs of rival items."""

    items: Items
    answers: Mapping[str, Answers]
    contests: np.ndarray | None = None


def choice_lesson(items: Items, contests: np.ndarray, is_right: np.ndarray) -> Lesson:
    """A contest without a right item teaches nothing."""
    return Lesson(items, {CHOICE: numbered_answers([CHOICE], is_right.astype(np.int8) - 1)}, contests)


def _firsts(contests: np.ndarray) -> np.ndarray:
    return (contests != np.concatenate([[-1], contests[:-1]])).nonzero()[0]


def contest_softmax(scores: np.ndarray, contests: np.ndarray) -> np.ndarray:
    firsts = _firsts(contests)
    sizes = np.diff(firsts, append=len(contests))
    exps = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes))
    return exps / np.repeat(np.add.reduceat(exps, firsts), sizes)


def winners(scores: np.ndarray, contests: np.ndarray) -> np.ndarray:
    """The best item of each contest, the first among equals."""
    return np.lexsort((-scores, contests))[_firsts(contests)]
