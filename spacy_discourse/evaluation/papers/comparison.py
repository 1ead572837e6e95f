"""Several methods' answers on the same items: their table, and whether one beats another."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...scoring.counts import Counts, Tally, by_label
from ..figures import STATISTICS, bootstrap, estimate
from ..page import markdown_table, score_cell

DEFAULT = "Default model"


class Item(NamedTuple):
    document: str
    label: str
    subset: str = ""


class Column(NamedTuple):
    """A statistic over the counts of `labels`, on the items of `subset`. None means all."""

    title: str
    statistic: str
    labels: Collection[str] | None = None
    subset: str | None = None


ACCURACY, MACRO_F1 = Column("Accuracy", "accuracy"), Column("Macro-F1", "macro-F1")


@dataclass
class Comparison:
    """`answers` holds each method's label for every item."""

    items: Sequence[Item]
    answers: dict[str, list[str]] = field(default_factory=dict)

    def size(self, noun: str) -> str:
        return f"{len(self.items):,} {noun} in {len({item.document for item in self.items}):,} documents"

    def table(self, *columns: Column) -> str:
        rows = ([method, *(self._cell(method, column) for column in columns)] for method in self.answers)
        return markdown_table(["Method", *(column.title for column in columns)], rows)

    def value(self, method: str, column: Column) -> float:
        return STATISTICS[column.statistic](
            [Counts(*row) for row in self._counts(method, column).sum(axis=0)]
        )

    def lead(self, method: str, rival: str, column: Column) -> tuple[float, float, float]:
        """The difference and its 95% interval. Both methods are scored on the same draws of documents."""
        tables = [self._counts(name, column) for name in (method, rival)]
        if not len(tables[0]):
            return 0.0, 0.0, 0.0
        ours, theirs = (list(map(STATISTICS[column.statistic], bootstrap(table))) for table in tables)
        value, *resampled = np.subtract(ours, theirs).tolist()
        low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
        return value, low, high

    def finding(self, claim: str, method: str, rival: str, column: Column) -> list[str]:
        """A row of `findings`, for the claim that `method` beats `rival`."""
        value, low, high = self.lead(method, rival, column)
        lead = f"{100 * value:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
        return [claim, column.title, lead, verdict(value, low, high)]

    def _tallies(self, method: str, column: Column) -> list[Tally]:
        pairs = defaultdict(list)
        for item, found in zip(self.items, self.answers[method], strict=True):
            if column.subset in (None, item.subset):
                pairs[item.document].append((item.label, found))
        return [
            {
                label: counts
                for label, counts in by_label(document).items()
                if label in (column.labels or [label])
            }
            for document in pairs.values()
        ]

    def _counts(self, method: str, column: Column) -> np.ndarray:
        """Documents by labels by the fields of Counts."""
        tallies = self._tallies(method, column)
        labels = sorted({label for tally in tallies for label in tally})
        rows = [[tally.get(label, Counts()) for label in labels] for tally in tallies]
        return np.array(rows, dtype=float).reshape(len(tallies), len(labels), len(Counts._fields))

    def _cell(self, method: str, column: Column) -> str:
        tallies = self._tallies(method, column)
        is_labelled = any(counts.labelled for tally in tallies for counts in tally.values())
        return score_cell(
            estimate([[tally] for tally in tallies], [column.statistic]) if is_labelled else None
        )


def verdict(value: float, low: float, high: float) -> str:
    if low > 0:
        return "**holds**"
    if high < 0:
        return "**reversed**"
    return "ahead, but within noise" if value > 0 else "not seen"


def findings(*rows: Sequence[str]) -> str:
    return markdown_table(["Claim", "Measure", "Here", "Verdict"], rows)


def listed(counts: Mapping[str, object]) -> str:
    return "; ".join(f"{name}: {value}" for name, value in counts.items())
