"""The progress bar, and the messages that share standard error with it."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from tqdm import tqdm

from .files import is_regular
from .items import Item, Outcome, Problem


class _Bar(tqdm):
    monitor_interval = 0  # No thread, since workers are forked.


class Progress:
    """Counts the input's bytes, which are known beforehand as its records are not. Reading runs ahead of the
    analysis, so bytes are credited when their document is done."""

    def __init__(self, files: Sequence[str], visible: bool) -> None:
        total = sum(map(os.path.getsize, files)) if visible and all(map(is_regular, files)) else None
        self._bar = _Bar(total=total, unit="B", unit_scale=True, disable=not visible, delay=0.5, leave=False)
        self._read = self._documents = 0
        self._positions: deque[int] = deque()

    def on_read(self, count: int) -> None:
        self._read += count

    def follow(self, items: Iterable[tuple[int, Item]]) -> Iterator[tuple[int, Item]]:
        for numbered in items:
            self._positions.append(self._read)
            yield numbered

    def report(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            position = self._positions.popleft()
            if isinstance(outcome, Problem):
                self._bar.clear()
                print(outcome, file=sys.stderr)
            else:
                self._documents += 1
        self._bar.set_postfix_str(f"{self._documents} documents", refresh=False)
        self._bar.update(position - self._bar.n)

    def close(self) -> None:
        self._bar.close()
