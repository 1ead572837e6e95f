"""What every task does with its heads: grow them to fit lessons, train them, save and load them."""

import io
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Self

import numpy as np
from thinc.api import NumpyOps, Ops, Optimizer

from ...results.record import Record
from ..head import Head, HeadSize, Labels
from ..items import HINT, Items, Lesson, winners
from ..reading import Reading
from ..vectors import Vectors

WEIGHTS_VERSION = 1
# The hint keeps only its commonest labels.
_MAX_HINTS = 120

Lessons = dict[str, Lesson]
# How often each label went with a hashed feature.
Counts = dict[str, dict[str, float]]


class Task:
    name: ClassVar[str]
    layers: ClassVar[tuple[str, ...]] = ()
    languages: ClassVar[tuple[str, ...]] = ("zh",)
    sizes: ClassVar[Mapping[str, HeadSize]]

    def __init__(
        self,
        heads: dict[str, Head] | None = None,
        counts: Counts | None = None,
        trained_on: Sequence[str] = (),
    ) -> None:
        """`trained_on` names the languages that the encoder was trained on, with these heads."""
        self.heads, self.counts, self.trained_on = heads or {}, counts or {}, tuple(trained_on)

    def count(self, lessons: Iterable[Lessons]) -> None:
        """Fill `counts` from the training lessons, if the task keeps any beside its heads."""

    def predict(self, reading: Reading) -> Record:
        """The task's layers, at the user's offsets."""
        raise NotImplementedError

    def teach(self, reading: Reading, record: Record) -> Iterator[tuple[str, Lesson | None]]:
        """What each head can learn from the record."""
        raise NotImplementedError

    def lessons(self, reading: Reading, record: Record) -> Lessons:
        if not reading.clauses:
            return {}
        return {
            name: lesson for name, lesson in self.teach(reading, record) if lesson and len(lesson.items.pairs)
        }

    def head(self, name: str) -> Head:
        if name not in self.heads:
            raise ValueError(
                f"{self.name} cannot run: its training data had no example for the head {name!r}."
            )
        return self.heads[name]

    def ask(self, name: str, reading: Reading, items: Items) -> dict[str, np.ndarray]:
        return self.head(name).probabilities(reading.vectors, items)

    def choose(self, name: str, reading: Reading, items: Items, contests: np.ndarray) -> np.ndarray:
        return winners(self.head(name).scores(reading.vectors, items)[:, 0], contests)

    def best_labels(self, name: str, output: str, probabilities: Mapping[str, np.ndarray]) -> list[str]:
        labels = self.head(name).labels[output]
        return [labels[column] for column in probabilities[output].argmax(axis=1)]

    def fit_labels(self, lessons: Iterable[Lessons], width: int, ops: Ops | None = None) -> None:
        """Add the heads and labels that the lessons need, and keep what is already known."""
        seen: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for by_head in lessons:
            for name, lesson in by_head.items():
                if name not in self.heads:
                    self.heads[name] = Head.untrained(
                        lesson.items, width, self.sizes[name], ops or NumpyOps()
                    )
                for output, answers in lesson.answers.items():
                    seen[name][output].update(answers.labels)
        for name, outputs in seen.items():
            labels: Labels = dict(self.heads[name].labels)
            for output, counts in outputs.items():
                known = labels.get(output, [])
                room = max(0, _MAX_HINTS - len(known)) if output == HINT else None
                labels[output] = known + sorted({label for label, _ in counts.most_common(room)} - set(known))
            labels = {output: names for output, names in labels.items() if names}
            if labels != self.heads[name].labels:
                self.heads[name] = self.heads[name].with_labels(labels)

    def learn(self, vectors: Vectors, batch: Sequence[tuple[Lessons, int]], dropout: float) -> float:
        """Each entry of the batch is a text's lessons and the place of its first piece in `vectors`."""
        loss = 0.0
        for name, head in self.heads.items():
            if placed := [(lessons[name], offset) for lessons, offset in batch if name in lessons]:
                loss += head.learn(vectors, placed, self.sizes[name].weight, dropout)
        return loss

    def finish_update(self, optimizer: Optimizer) -> None:
        for head in self.heads.values():
            head.model.finish_update(optimizer)

    def to_bytes(self) -> bytes:
        """Arrays and JSON in one `.npz`: nothing is pickled."""
        arrays = {
            f"{name}/{key}": array
            for name, head in self.heads.items()
            for key, array in head.arrays().items()
        }
        # Half precision where it loses nothing: shipped weights stay small, and retrained ones exact.
        arrays = {
            key: half if np.array_equal(half := a.astype("float16"), a) else a for key, a in arrays.items()
        }
        about = {
            "version": WEIGHTS_VERSION,
            "counts": self.counts,
            "trained_on": self.trained_on,
            "labels": {name: head.labels for name, head in self.heads.items()},
        }
        buffer = io.BytesIO()
        np.savez(
            buffer, allow_pickle=False, about=np.frombuffer(json.dumps(about).encode(), "uint8"), **arrays
        )
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes, ops: Ops | None = None) -> Self:
        with np.load(io.BytesIO(data)) as file:
            about = json.loads(file["about"].tobytes())
            if about["version"] != WEIGHTS_VERSION:
                raise ValueError(f"These weights have format {about['version']}; upgrade spacy-discourse.")
            heads = {}
            for name, labels in about["labels"].items():
                arrays = {key.split("/")[1]: file[key] for key in file.files if key.startswith(f"{name}/")}
                heads[name] = Head(labels, arrays, ops)
        return cls(heads, about["counts"], about.get("trained_on", ()))


def rounded(probability: float) -> float:
    """To four places. `round(x, 4)` goes through a string, and takes several times as long."""
    return round(float(probability) * 10_000) / 10_000
