"""From a row's description to its figures, with bootstrap intervals."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..results.record import Record
from ..scoring.calibration import calibration_error
from ..scoring.counts import Counts, Tally, macro_f1, total
from .baselines import Baseline
from .datasets import DATASETS, Reader
from .measures import Measure
from .predictions import Answers, Model

RESAMPLES = 1000
CALIBRATION_ERROR = "ECE"
STATISTICS: dict[str, Callable[[list[Counts]], float]] = {
    "accuracy": lambda counts: total(counts).recall,
    "precision": lambda counts: total(counts).precision,
    "recall": lambda counts: total(counts).recall,
    "F1": lambda counts: total(counts).f1,
    "macro-F1": macro_f1,
    CALIBRATION_ERROR: calibration_error,
}

Figures = dict[str, Any]


class Row(NamedTuple):
    """`statistics` names STATISTICS, with " / " between them."""

    what: str
    statistics: str
    measure: Measure
    baseline: Baseline
    dataset: str = "own"
    genre: str | None = None


def bootstrap(table: np.ndarray) -> list[list[Counts]]:
    """The sums over a table's documents, then over each draw of them. Tables of one length draw alike."""
    draws = np.random.default_rng(0).multinomial(len(table), np.full(len(table), 1 / len(table)), RESAMPLES)
    sums = np.tensordot(np.vstack([np.ones(len(table)), draws]), table, axes=1)
    return [[Counts(*counts) for counts in sample] for sample in sums.tolist()]


def estimate(documents: Sequence[Sequence[Tally]], statistics: Sequence[str]) -> Figures:
    """Each statistic with its 95% interval. A document's passages are drawn together."""
    keys = {
        key: column for column, key in enumerate({key for d in documents for tally in d for key in tally})
    }
    table = np.zeros((len(documents), len(keys), len(Counts._fields)))
    for row, tallies in zip(table, documents, strict=True):
        for tally in tallies:
            for key, counts in tally.items():
                row[keys[key]] += counts
    table = table[table.any(axis=(1, 2))]
    samples = bootstrap(table)
    figures = {}
    for name in statistics:
        value, *resampled = map(STATISTICS[name], samples)
        low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
        # Precision says nothing where nothing was predicted.
        is_defined = name not in ("precision", CALIBRATION_ERROR) or total(samples[0]).predicted
        figures[name] = {"value": value, "low": low, "high": high} if is_defined else None
    return figures


class Evaluation:
    """Models and baselines answer each dataset once, when a row first needs it."""

    def __init__(self, training: Reader, held_out: Reader, models: Sequence[Model]) -> None:
        self.training, self.held_out, self.models = training, held_out, models
        self._model_answers = cache(lambda model, dataset: model.answers(dataset, held_out(dataset)))
        self._baseline_answer = cache(self._ask_baseline)

    def _ask_baseline(self, baseline: Baseline, dataset: str, index: int) -> Answers:
        return baseline.answer(self.training, DATASETS[dataset].trained_as, self.held_out(dataset)[index])

    def figures(self, row: Row) -> Figures | None:
        """None if the split has no labels for the row."""
        records = {
            index: record
            for index, record in enumerate(self.held_out(row.dataset))
            if record.get(row.measure.layer) is not None and row.genre in (None, record["meta"].get("genre"))
        }
        guesses = {index: self._baseline_answer(row.baseline, row.dataset, index) for index in records}
        baseline = _by_document(row.measure, records, guesses)
        sizes = [
            sum(counts.labelled for tally in tallies for counts in tally.values()) for tallies in baseline
        ]
        if not any(sizes):
            return None
        statistics, scores = row.statistics.split(" / "), {}
        for model in self.models:
            answers = self._model_answers(model, row.dataset)
            scores[model.weights] = answers and estimate(
                _by_document(row.measure, records, answers), statistics
            )
        return {
            "what": row.what,
            "statistics": statistics,
            "start": row.measure.start,
            "dataset": row.dataset,
            "genre": row.genre,
            "labels": DATASETS[row.dataset].labels,
            "items": sum(sizes),
            "documents": sum(map(bool, sizes)),
            "baseline": row.baseline.name,
            "baseline_scores": estimate(baseline, statistics),
            "scores": scores,
        }


def _by_document(measure: Measure, records: dict[int, Record], answers: Any) -> list[list[Tally]]:
    documents = defaultdict(list)
    for index, gold in records.items():
        counted = measure.tally(gold, answers[index][measure.start])
        tally = {"all": counted} if isinstance(counted, Counts) else counted
        documents[gold["meta"].get("document", index)].append(tally)
    return list(documents.values())
