"""One text, prepared once for all heads. Offsets here count characters of the normalised text."""

import datetime
from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..results.dates import read_date
from ..results.record import Record
from ..text.connectives import find_connectives
from ..text.normalize import Offsets, normalize
from ..text.segment import segment_normalized
from .items import clamp
from .pieces import PieceTokenizer
from .vectors import Vectors

T = TypeVar("T")


class Node(NamedTuple):
    """Two arguments that meet in the clause tree, or two neighbouring sentences."""

    arg1: Offsets
    arg2: Offsets
    connectives: tuple[Offsets, ...] = ()


class Reading:
    vectors: Vectors
    date: datetime.date | None = None

    def __init__(
        self, text: str, lang: str, tokenizer: PieceTokenizer, clauses: Sequence[Sequence[int]] | None = None
    ) -> None:
        self.source, self.lang = text, lang
        self.normalized = normalize(text, lang)
        self.text = self.normalized.text
        given = None if clauses is None else [span for span in map(self.locate, clauses) if span[0] < span[1]]
        self.clauses, self.sentences = segment_normalized(self.text, lang, given)
        self.starts, self.ends = columns(self.clauses)
        self.pieces = tokenizer(self.text)
        self.source_clauses = [self.offsets(clause) for clause in self.clauses]
        # Each clause's candidate relation words.
        self.mentions = find_connectives(self.text, self.clauses, lang)
        # The structure task fills this list once, for every dated copy.
        self.nodes: list[Node] = []
        self.derived: dict[object, Any] = {}

    def locate(self, source_span: Sequence[int]) -> Offsets:
        return self.normalized.from_source((source_span[0], source_span[1]))

    def locate_word(self, source_span: Sequence[int]) -> Offsets:
        """Like `locate`, but never empty."""
        start, end = self.locate(source_span)
        start = min(start, len(self.text) - 1)
        return start, max(end, start + 1)

    def on(self, date: datetime.date | None) -> "Reading":
        """The same reading for a document of this date. The shared one is left alone, for other threads."""
        if date == self.date:
            return self
        dated = copy(self)
        dated.date = date
        return dated

    def offsets(self, span: Sequence[int]) -> list[int]:
        """The span in the user's own text."""
        return self.normalized.to_source((span[0], span[1]))

    @cached_property
    def sentence_of(self) -> np.ndarray:
        """Each clause's sentence."""
        return np.arange(len(self.sentences)).repeat([len(sentence) for sentence in self.sentences])

    @cached_property
    def _codes(self) -> np.ndarray:
        return np.frombuffer(f"\0{self.text}\0".encode("utf-32-le"), dtype="<u4").astype(np.int64)

    def code_at(self, chars: np.ndarray) -> np.ndarray:
        """Code points, and 0 outside the text."""
        return self._codes.take(chars + 1, mode="clip")

    def piece_at(self, chars: np.ndarray) -> np.ndarray:
        return self.pieces.of_char.take(chars, mode="clip")

    def clause_at(self, chars: np.ndarray) -> np.ndarray:
        """The clause that holds each character, or else the one before, or else the first."""
        return np.maximum(self.starts.searchsorted(chars, side="right") - 1, 0)

    def rows(self, *slots: Any) -> np.ndarray:
        """Piece ranges for a head to pool. Each slot is an array of characters, or a (starts, ends) pair."""
        edges = [(slot[0], slot[1] - 1) if isinstance(slot, tuple) else (slot, slot) for slot in slots]
        rows = self.piece_at(np.array(edges).transpose(2, 0, 1))
        rows[..., 1] = np.maximum(rows[..., 0], rows[..., 1]) + 1
        return rows

    def piece_rows(self, chars: np.ndarray, steps: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """A row per distinct piece, of the pieces at these steps from it; and each character's row."""
        piece_of_char = self.piece_at(chars)
        (pieces,) = np.bincount(piece_of_char).nonzero()
        starts = clamp(pieces[:, None] + steps, 0, len(self.pieces.ids) - 1)
        return np.add(starts[..., None], (0, 1), dtype=np.int32), pieces.searchsorted(piece_of_char)


def once_per_reading(derive: Callable[[Reading], T]) -> Callable[[Reading], T]:
    """For what several components need, and the date does not affect. Nobody may change the result."""

    @wraps(derive)
    def shared(reading: Reading) -> T:
        if shared not in reading.derived:
            reading.derived[shared] = derive(reading)
        return reading.derived[shared]

    return shared


def read_record(record: Record, tokenizer: PieceTokenizer) -> Reading:
    reading = Reading(record["text"], record["lang"], tokenizer, record.get("clauses"))
    return reading.on(read_date(record.get("date")))


def ranges(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every number in each `[start, end)`, and the index of the range that it comes from."""
    lengths = np.maximum(ends - starts, 0)
    owners = np.arange(len(lengths)).repeat(lengths)
    return np.arange(len(owners)) + (starts - lengths.cumsum() + lengths)[owners], owners


def columns(spans: Sequence[Sequence[int]]) -> tuple[np.ndarray, np.ndarray]:
    """The spans' starts and ends."""
    table = np.array(spans, dtype=np.int32).reshape(-1, 2)
    return table[:, 0], table[:, 1]
