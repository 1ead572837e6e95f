"""The questions that relate an event to a time or to another event."""

from collections.abc import Sequence

import numpy as np

from ...decoding.blocks import blocks
from ...decoding.order import all_pairs
from ...text.normalize import Offsets
from ...text.times import TimeMention, bounds
from ..items import Items, bucket, clamp, cross, make_items
from ..reading import Reading, columns, ranges

# An event's time is one of this many before it, or the next.
_TIMES_BACK = 4


def time_items(
    reading: Reading, triggers: Sequence[Offsets], times: Sequence[TimeMention]
) -> tuple[Items, np.ndarray, np.ndarray]:
    """The items, each one's event, and each one's time, which is -1 for "none of these"."""
    (starts, ends), (time_starts, time_ends) = columns(triggers), columns([time[:2] for time in times])
    following = np.searchsorted(time_starts, starts)
    lowest = np.maximum(following - _TIMES_BACK, 0) - 1
    numbers, event = ranges(lowest, np.minimum(following + 1, len(times)))
    is_none = numbers == lowest[event]
    # "None" reads the nearest time, which is its main rival.
    time = np.where(is_none, np.maximum(following[event] - 1, 0), numbers)
    clause, time_clause = reading.clause_at(starts), reading.clause_at(time_starts)
    sentences_apart = reading.sentence_of[clause[event]] - reading.sentence_of[time_clause[time]]
    grain = np.array([len(time.value or "") for time in times])
    features = [
        cross(is_none, following[event] - time),
        cross(is_none, bucket(clause[event] - time_clause[time])),
        cross(is_none, bucket(sentences_apart)),
        cross(is_none, grain[time]),
        cross(is_none, reading.code_at(time_ends[time])),
    ]
    left = reading.rows((starts, ends), (reading.starts[clause], reading.ends[clause]))
    right = reading.rows((time_starts, time_ends), (reading.starts[time_clause], reading.ends[time_clause]))
    return make_items(left, right, features, (event, time)), event, np.where(is_none, -1, time)


def event_pairs(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Every pair inside a block, the earlier in the text first."""
    pairs = np.concatenate([all_pairs(len(block)) + block.start for block in blocks(count)])
    return pairs[:, 0], pairs[:, 1]


def pair_items(reading: Reading, triggers: Sequence[Offsets], times: Sequence[TimeMention]) -> Items:
    starts, ends = columns(triggers)
    i, j = event_pairs(len(triggers))
    clause = reading.clause_at(starts)
    sentence = reading.sentence_of[clause]
    words = np.array([reading.text[start:end] for start, end in triggers], dtype=object)
    edges = reading.code_at(np.array([starts, ends - 1]))
    shares_char = (edges[:, None, i] == edges[None, :, j]).any(axis=(0, 1))
    features = [
        bucket(j - i),
        cross(bucket(clause[j] - clause[i]), clamp(sentence[j] - sentence[i], 0, 2)),
        cross(bucket(sentence[j] - sentence[i]), sentence[i] == 0),
        cross(words[i] == words[j], shares_char),
        _nearest_dates(starts, times, i, j),
    ]
    rows = reading.rows((starts, ends), (reading.starts[clause], reading.ends[clause]))
    return make_items(rows, rows, features, (i, j))


def _nearest_dates(
    starts: np.ndarray, times: Sequence[TimeMention], i: np.ndarray, j: np.ndarray
) -> np.ndarray:
    """How the last dates before two events compare. An encoder is poor at reading numbers."""
    dated = [time for time in times if time.value]
    periods = np.array([("NaT", "NaT"), *(bounds(time.value or "") for time in dated)], dtype="datetime64[m]")
    last = np.array([time.start for time in dated]).searchsorted(starts)
    i, j, first, end = last[i], last[j], periods[:, 0], periods[:, 1]
    return cross(i == 0, i == j, end[i] <= first[j], end[j] <= first[i])
