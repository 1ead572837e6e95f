"""Finding words, such as triggers and targets, character by character: a piece may hold more than one."""

from collections.abc import Sequence

import numpy as np

from ...text.normalize import Offsets
from ..head import HeadSize
from ..items import Items, Lesson, cross, make_items, numbered_answers
from ..reading import Reading, columns, once_per_reading, ranges

TAGGER_SIZE = HeadSize(64, 8192, 0.4)
# In alphabetical order, which is the order of a head's labels.
_TAGS = ("begin", "inside", "outside")
_BEGIN, _INSIDE, _OUTSIDE = range(3)
# Added to the log odds of words of one to eight characters. Chosen on dev: most words have two.
_LENGTH_BONUS = np.array([0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0])
_STRADDLING_COST = 2.0


@once_per_reading
def _characters(reading: Reading) -> tuple[np.ndarray, np.ndarray]:
    """The characters to tag, and each one's clause."""
    return ranges(reading.starts, reading.ends)


@once_per_reading
def tagging_items(reading: Reading) -> Items:
    chars, clauses = _characters(reading)
    before, here, after = (reading.code_at(chars + step) for step in (-1, 0, 1))
    piece = reading.piece_at(chars)
    place = (reading.piece_at(chars - 1) == piece) * 2 + (reading.piece_at(chars + 1) == piece)
    left, left_index = reading.piece_rows(chars, [0, -1, 1])
    features = [place, cross(here, place), cross(before, here), cross(here, after)]
    return make_items(left, reading.rows((reading.starts, reading.ends)), features, (left_index, clauses))


def tagging_lesson(reading: Reading, words: Sequence[Offsets], output: str = "tag") -> Lesson:
    tags = np.full(len(reading.text) + 1, _OUTSIDE)
    for start, end in words:
        tags[start:end], tags[start] = _INSIDE, _BEGIN
    chars, _ = _characters(reading)
    return Lesson(tagging_items(reading), {output: numbered_answers(_TAGS, tags[chars])})


def tagged_words(reading: Reading, tags: np.ndarray, bonus: float = 0.0) -> tuple[list[Offsets], list[float]]:
    """The words that the tags' probabilities mark, and the chance that each is exactly right.

    Whole words compete by their log odds, plus `bonus`: one at a time, tags often mark half a word.
    """
    chars, clauses = _characters(reading)
    logs = np.log(tags + 1e-9)
    begins, insides = (
        logs[:, _BEGIN] - logs[:, _OUTSIDE],
        logs[:, _INSIDE] - np.log1p(1e-9 - tags[:, _INSIDE].astype("float64")),
    )
    (firsts,) = ((tags[:, _BEGIN] > 0.01) & (reading.code_at(chars) > ord(" "))).nonzero()
    lasts = firsts[:, None] + np.arange(len(_LENGTH_BONUS))
    fits = lasts < len(chars)
    lasts = lasts.clip(max=len(chars) - 1)
    fits &= (clauses[lasts] == clauses[firsts, None]) & (reading.code_at(chars[lasts]) > ord(" "))
    odds = insides[lasts].cumsum(axis=1) + (begins - insides)[firsts, None] + _LENGTH_BONUS + bonus
    odds -= _STRADDLING_COST * _straddles(reading, chars[firsts, None], chars[lasts])
    rows, lengths = (fits & (odds > 0)).nonzero()
    best_first = np.argsort(-odds[rows, lengths], kind="stable")
    taken, found = bytearray(len(chars)), []
    for first, length in zip(
        firsts[rows[best_first]].tolist(), (lengths[best_first] + 1).tolist(), strict=True
    ):
        if 1 not in taken[first : first + length]:
            taken[first : first + length] = b"\1" * length
            found.append((first, first + length))
    starts, ends = columns(sorted(found))
    sums = np.concatenate([[0], logs[:, _INSIDE].cumsum(dtype="float64")])
    stops = 1 - np.append(tags[:, _INSIDE], 0)[ends]
    words = list(zip(chars[starts].tolist(), (chars[ends - 1] + 1).tolist(), strict=True))
    return words, (tags[starts, _BEGIN] * np.exp(sums[ends] - sums[starts + 1]) * stops).clip(0, 1).tolist()


def _straddles(reading: Reading, firsts: np.ndarray, lasts: np.ndarray) -> np.ndarray:
    """Whether a word takes in part of a piece and goes on past it, as 降暴 does in 突|降|暴雨."""
    first, last = reading.piece_at(firsts), reading.piece_at(lasts)
    cuts_first = (reading.piece_at(firsts - 1) == first) & (firsts > 0)
    cuts_last = (reading.piece_at(lasts + 1) == last) & (lasts + 1 < len(reading.text))
    return (first != last) & (cuts_first | cuts_last)


def word_items(reading: Reading, words: Sequence[Offsets]) -> Items:
    """A word in its clause, for the heads that label it."""
    starts, ends = columns(words)
    clause = reading.clause_at(starts)
    features: list[np.ndarray | Sequence[str]] = [
        [reading.text[start:end] for start, end in words],
        reading.code_at(starts),
        reading.code_at(ends - 1),
        reading.code_at(starts - 1),
    ]
    right = reading.rows((reading.starts[clause], reading.ends[clause]))
    return make_items(reading.rows((starts, ends)), right, features)
