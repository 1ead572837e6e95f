"""A head: a network with named outputs, each a softmax over its own labels."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from thinc.api import Model, NumpyOps, Ops, set_dropout_rate

from .items import CHOICE, HINT, Items, Lesson, contest_softmax
from .network import build_network
from .threads import one_blas_thread, side_by_side
from .vectors import Vectors

# Items are scored this many at a time, which bounds memory.
_CHUNK = 1024

Labels = dict[str, list[str]]
# A lesson, and where its text's pieces start in the batch.
Placed = tuple[Lesson, int]


@dataclass(frozen=True)
class HeadSize:
    """`weight` is the head's say in the shared encoder's gradient."""

    hidden: int = 96
    table: int = 1024
    weight: float = 1.0


class Head:
    def __init__(self, labels: Labels, arrays: Mapping[str, np.ndarray], ops: Ops | None = None) -> None:
        self.labels = labels
        self.column_of = {out: {name: i for i, name in enumerate(names)} for out, names in labels.items()}
        self.model: Model = build_network(arrays, ops or NumpyOps())
        ends = np.cumsum([len(names) for names in labels.values()]).tolist()
        self.columns = {
            out: slice(end - len(labels[out]), end) for out, end in zip(labels, ends, strict=True)
        }

    @classmethod
    def untrained(cls, example: Items, width: int, size: HeadSize, ops: Ops) -> "Head":
        """A head without labels, for items shaped like the example."""
        arrays: dict[str, np.ndarray] = {"E": np.zeros((size.table, size.hidden))}
        arrays |= {"output.W": np.zeros((1, 2 * size.hidden)), "output.b": np.zeros(1)}
        for name, rows in (("left", example.left), ("right", example.right)):
            inputs = rows.shape[1] * width
            arrays[f"{name}.W"] = np.random.normal(0, inputs**-0.5, (size.hidden, inputs))
            arrays[f"{name}.b"] = np.zeros(size.hidden)
        return cls({}, arrays, ops)

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: self.model.ops.to_numpy(self.model.get_param(name)) for name in self.model.param_names}

    def with_labels(self, labels: Labels) -> "Head":
        """A head with these labels, which keeps what this one knows of them."""
        arrays = self.arrays()
        known = {key: row for row, key in enumerate(_flat(self.labels))}
        rows = [known.get(key, -1) for key in _flat(labels)]
        for name in ("output.W", "output.b"):
            arrays[name] = np.concatenate([arrays[name], np.zeros_like(arrays[name][:1])])[rows]
        return Head(labels, arrays, self.model.ops)

    def scores(self, vectors: Vectors, items: Items) -> np.ndarray:
        ops = self.model.ops
        if not len(items.pairs):
            return np.zeros((0, sum(map(len, self.labels.values()))), dtype="float32")
        size, threads = (_CHUNK, None) if ops.device_type == "cpu" else (64 * _CHUNK, 1)
        with one_blas_thread:
            if len(items.pairs) <= size:
                return ops.to_numpy(self.model.predict((vectors, items)))
            scores = side_by_side(
                lambda chunk: self.model.predict((vectors, chunk)), list(_chunks(items, size)), threads
            )
        return ops.to_numpy(ops.xp.concatenate(scores))

    def probabilities(self, vectors: Vectors, items: Items) -> dict[str, np.ndarray]:
        scores = self.scores(vectors, items)
        return {out: softmax(scores[:, columns]) for out, columns in self.columns.items() if out != HINT}

    def learn(self, vectors: Vectors, lessons: Sequence[Placed], weight: float, dropout: float) -> float:
        """Add the gradients to the head and to the vectors, and return the loss."""
        set_dropout_rate(self.model, dropout)
        with one_blas_thread:
            scores, backprop = self.model.begin_update((vectors, joined_items(lessons)))
            loss, gradient = self.loss(self.model.ops.to_numpy(scores), [lesson for lesson, _ in lessons])
            backprop(self.model.ops.asarray(gradient * weight))
        return loss

    def loss(self, scores: np.ndarray, lessons: Sequence[Lesson]) -> tuple[float, np.ndarray]:
        """Cross-entropy and its gradient, over the items that have an answer."""
        wanted = self.wanted(lessons)
        guess, mass = np.empty_like(scores), np.empty_like(scores)
        if CHOICE in self.labels:
            contests = self.contests(lessons)
            guess[:, 0] = contest_softmax(scores[:, 0], contests)
            mass[:, 0] = np.bincount(contests, wanted[:, 0])[contests]
        else:
            for columns in self.columns.values():
                guess[:, columns] = softmax(scores[:, columns])
                mass[:, columns] = wanted[:, columns].sum(axis=1, keepdims=True)
        return -float((wanted * np.log(guess + 1e-9)).sum()), guess * mass - wanted

    @staticmethod
    def contests(lessons: Sequence[Lesson]) -> np.ndarray:
        opens = [
            np.diff(lesson.contests, prepend=-1) != 0 for lesson in lessons if lesson.contests is not None
        ]
        return np.cumsum(np.concatenate(opens)) - 1

    def wanted(self, lessons: Sequence[Lesson]) -> np.ndarray:
        """The lessons' answers, as a row of probability mass per item."""
        column_of = {key: column for column, key in enumerate(_flat(self.labels))}
        wanted = np.zeros(
            (sum(len(lesson.items.pairs) for lesson in lessons), len(column_of)), dtype="float32"
        )
        first = 0
        for lesson in lessons:
            for output, answers in lesson.answers.items():
                known = np.array([column_of.get((output, label), -1) for label in answers.labels], dtype=int)
                columns = known[answers.columns]
                wanted[first + answers.items[columns >= 0], columns[columns >= 0]] = answers.weights[
                    columns >= 0
                ]
            first += len(lesson.items.pairs)
        return wanted

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), (self.labels, self.arrays())


def softmax(scores: np.ndarray) -> np.ndarray:
    exps = np.exp(scores - scores.max(axis=1, keepdims=True))
    return exps / exps.sum(axis=1, keepdims=True)


def _chunks(items: Items, size: int) -> Iterator[Items]:
    for start in range(0, len(items.pairs), size):
        pairs = items.pairs[start : start + size]
        low, high = pairs.min(axis=0), pairs.max(axis=0) + 1
        left, right = items.left[low[0] : high[0]], items.right[low[1] : high[1]]
        yield Items(left, right, pairs - low, items.features[start : start + size])


def _flat(labels: Labels) -> Iterable[tuple[str, str]]:
    return ((output, label) for output, names in labels.items() for label in names)


def joined_items(lessons: Sequence[Placed]) -> Items:
    parts, rows_before = [], np.zeros(2, dtype=np.int32)
    for lesson, offset in lessons:
        left, right, pairs, features = lesson.items
        parts.append((left + offset, right + offset, pairs + rows_before, features))
        rows_before = rows_before + (len(left), len(right))
    return Items(*(np.concatenate(arrays).astype(np.int32) for arrays in zip(*parts, strict=True)))
