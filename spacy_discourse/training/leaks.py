"""Keeps dev and test text out of training, also where another corpus repeats it."""

import re
from collections.abc import Iterable

from ..results.record import Record
from ..text.normalize import normalize

# Texts that share this many letters in a row share a source. Every run a few letters longer is caught.
_RUN = {"zh": 32, "en": 80}
_STRIDE = 8


class HeldOut:
    def __init__(self, records: Iterable[Record]) -> None:
        self._documents = set()
        self._runs: set[str] = set()
        for record in records:
            self._documents.add((record["meta"]["corpus"], record["meta"]["document"]))
            self._runs.update(_runs(record, _STRIDE))

    def holds(self, record: Record) -> bool:
        document = record["meta"]["corpus"], record["meta"]["document"]
        return document in self._documents or not self._runs.isdisjoint(_runs(record, 1))

    def without(self, records: Iterable[Record]) -> list[Record]:
        return [record for record in records if not self.holds(record)]


def _runs(record: Record, stride: int) -> Iterable[str]:
    letters, length = re.sub(r"[\W_]+", "", normalize(record["text"]).text), _RUN[record["lang"]]
    return (letters[start : start + length] for start in range(0, len(letters) - length + 1, stride))
