"""The mean vector of any run of pieces, in constant time, with its gradient."""

from typing import Any

from thinc.api import get_array_module
from thinc.backends import get_array_ops

_BLOCK = 8


class Vectors:
    """Works on NumPy and CuPy arrays."""

    def __init__(self, pieces: Any) -> None:
        self.xp = get_array_module(pieces)
        self.pieces = pieces
        # Centred sums stay small, so float32 keeps its precision in a long text.
        self._centre = pieces.sum(axis=0) / max(1, len(pieces))
        self._sums = self.xp.zeros((len(pieces) + 1, pieces.shape[1]), dtype="float32")
        self.xp.subtract(pieces, self._centre, out=self._sums[1:])
        _accumulate(self._sums)
        self._d_sums: Any = None

    def pool(self, rows: Any) -> Any:
        """For ranges of shape (rows, slots, 2), each row's slots side by side."""
        spans = rows.reshape(-1, 2)
        starts, ends = spans[:, 0], spans[:, 1]
        pooled, lengths = self.pieces.take(starts, axis=0), ends - starts
        (long,) = (lengths > 1).nonzero()
        if len(long):
            sums = self._sums.take(ends[long], axis=0) - self._sums.take(starts[long], axis=0)
            pooled[long] = sums / lengths[long].astype("float32")[:, None] + self._centre
        return pooled.reshape(len(rows), -1)

    def add_gradient(self, rows: Any, d_pooled: Any) -> None:
        if self._d_sums is None:
            self._d_sums = self.xp.zeros_like(self._sums)
        starts, ends = (self.xp.ascontiguousarray(side) for side in rows.reshape(-1, 2).T)
        share = d_pooled.reshape(len(starts), -1) / (ends - starts).astype("float32")[:, None]
        ops = get_array_ops(share)
        ops.scatter_add(self._d_sums, starts, share)
        ops.scatter_add(self._d_sums, ends, -share)

    def gradient(self) -> Any:
        """The gradient of the pieces' vectors, summed over all that was pooled."""
        return self.xp.zeros_like(self.pieces) if self._d_sums is None else self._d_sums[:-1].cumsum(axis=0)


def _accumulate(rows: Any) -> None:
    """Running sums in place. `cumsum` walks down each column alone, so it gets only each block's last row."""
    for row in range(1, _BLOCK):
        later = rows[row::_BLOCK]
        later += rows[row - 1 :: _BLOCK][: len(later)]
    totals = rows[_BLOCK - 1 :: _BLOCK].cumsum(axis=0)
    for row in range(_BLOCK):
        later = rows[_BLOCK + row :: _BLOCK]
        later += totals[: len(later)]
