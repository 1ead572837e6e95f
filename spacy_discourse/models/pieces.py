"""Word pieces, and the windows in which an encoder reads them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class Window(NamedTuple):
    """`ids` holds the start and end markers too. Only the vectors in `keep` are used; the rest is context."""

    ids: np.ndarray
    keep: slice


@dataclass(frozen=True)
class EncoderShape:
    width: int
    layers: int
    attention_heads: int
    epsilon: float
    start_id: int
    end_id: int
    window: int
    context: int

    def windows(self, ids: np.ndarray) -> Iterator[Window]:
        """The fewest windows of even size that cover the pieces."""
        if not len(ids):
            return
        count = max(1, -((2 * self.context - len(ids)) // (self.window - 2 * self.context)))
        inner = len(ids) - 2 * self.context
        cuts = [0, *(self.context + inner * i // count for i in range(1, count)), len(ids)]
        for start, end in zip(cuts, cuts[1:], strict=False):
            first = max(0, start - self.context)
            marked = np.concatenate([[self.start_id], ids[first : end + self.context], [self.end_id]])
            yield Window(marked, slice(start - first + 1, end - first + 1))


class Pieces(NamedTuple):
    """`of_char[i]` is the piece that holds character i, or the next piece if the tokenizer drops it."""

    ids: np.ndarray
    of_char: np.ndarray


class PieceTokenizer:
    def __init__(self, definition: str) -> None:
        from tokenizers import Tokenizer

        self.definition = definition
        self._tokenizer = Tokenizer.from_str(definition)
        self._tokenizer.encode_special_tokens = True  # a user's "<s>" or "[SEP]" is ordinary text

    def __call__(self, text: str) -> Pieces:
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        if not len(encoding):
            return Pieces(np.zeros(min(1, len(text)), dtype=np.int64), np.zeros(len(text), dtype=np.int32))
        starts, ends = map(np.array, zip(*encoding.offsets, strict=True))
        # A lone word-start marker shares its character with the piece that follows, which should have it.
        ends[:-1] -= ends[:-1] > starts[1:]
        of_char = np.minimum(ends.searchsorted(np.arange(len(text)), side="right"), len(ends) - 1)
        return Pieces(np.array(encoding.ids, dtype=np.int64), of_char.astype(np.int32))

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.definition,)
