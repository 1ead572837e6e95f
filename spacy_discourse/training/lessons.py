"""Records turned into what the heads learn from, and how well heads answer them."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from ..models.head import Head, joined_items
from ..models.items import CHOICE, Lesson, winners
from ..models.pieces import PieceTokenizer
from ..models.reading import read_record
from ..models.tasks import TASKS, Task
from ..models.tasks.base import Lessons
from ..models.tasks.structure import StructureTask
from ..models.vectors import Vectors
from ..results.record import Record
from ..scoring.counts import Counts

ALL_TASKS: dict[str, type[Task]] = {StructureTask.name: StructureTask, **TASKS}
_RECORDS_PER_JOB = 500
_NEGATIVE_COLUMN = {"tag": 2, "cec": 2, "same": 0}


class Prepared(NamedTuple):
    """A text's pieces, and its lessons by task."""

    ids: np.ndarray
    lessons: dict[str, Lessons]
    dataset: str


def prepare(records: Sequence[Record], tokenizer: PieceTokenizer) -> list[Prepared]:
    jobs = [records[start : start + _RECORDS_PER_JOB] for start in range(0, len(records), _RECORDS_PER_JOB)]
    if len(jobs) < 2:
        return _prepare(tokenizer, records)
    with ProcessPoolExecutor(min(len(jobs), os.cpu_count() or 1, 12)) as pool:
        return list(chain.from_iterable(pool.map(partial(_prepare, tokenizer), jobs)))


def _prepare(tokenizer: PieceTokenizer, records: Sequence[Record]) -> list[Prepared]:
    prepared = []
    for record in records:
        reading = read_record(record, tokenizer)
        lessons = {name: task().lessons(reading, record) for name, task in ALL_TASKS.items()}
        prepared.append(Prepared(reading.pieces.ids, lessons, record.get("meta", {}).get("dataset", "")))
    return prepared


def placed(batch: Sequence[Prepared], task: str) -> list[tuple[Lessons, int]]:
    offsets = accumulate((len(text.ids) for text in batch), initial=0)
    return [(text.lessons[task], offset) for text, offset in zip(batch, offsets, strict=False)]


class Exam(NamedTuple):
    """One output's scores on the labelled items of one dataset, and the right column of each."""

    dataset: str
    task: str
    head: str
    output: str
    scores: np.ndarray
    right: np.ndarray

    def mark(self) -> float:
        """Accuracy; or F1 where nearly every answer is "no": the taggers' characters, and coreference."""
        guesses = self.scores.argmax(axis=1)
        if self.output not in _NEGATIVE_COLUMN:
            return float(np.mean(guesses == self.right))
        found, labelled = (side != _NEGATIVE_COLUMN[self.output] for side in (guesses, self.right))
        return Counts(*(int(x.sum()) for x in (found & (guesses == self.right), found, labelled))).f1


def examine(
    tasks: Mapping[str, Task], texts: Sequence[Prepared], encode: Callable[[Sequence[np.ndarray]], Vectors]
) -> Iterator[Exam]:
    """For a choice, the two columns say whether the winner was wrong or right."""
    by_dataset = defaultdict(list)
    for text in texts:
        if any(text.lessons.values()):
            by_dataset[text.dataset].append(text)
    for dataset, members in by_dataset.items():
        parts = defaultdict(list)
        for start in range(0, len(members), 64):
            batch = members[start : start + 64]
            vectors = encode([text.ids for text in batch])
            for task_name, task in tasks.items():
                for name, head in task.heads.items():
                    if lessons := [(by[name], at) for by, at in placed(batch, task_name) if name in by]:
                        scores = head.scores(vectors, joined_items(lessons))
                        for output, part in _labelled(head, scores, [lesson for lesson, _ in lessons]):
                            parts[task_name, name, output].append(part)
        for key, found in parts.items():
            scores, right = map(np.concatenate, zip(*found, strict=True))
            if len(right):
                yield Exam(dataset, *key, scores, right)


def _labelled(
    head: Head, scores: np.ndarray, lessons: list[Lesson]
) -> Iterator[tuple[str, tuple[np.ndarray, np.ndarray]]]:
    wanted = head.wanted(lessons)
    for output, columns in head.columns.items():
        if output == CHOICE:
            contests = head.contests(lessons)
            won = wanted[winners(scores[:, 0], contests), 0][np.bincount(contests, wanted[:, 0]) > 0] > 0
            yield output, (np.stack([~won, won], axis=1).astype("float32"), np.ones(len(won), dtype=int))
        else:
            rows = wanted[:, columns].sum(axis=1) > 0
            yield output, (scores[rows, columns], wanted[rows, columns].argmax(axis=1))
