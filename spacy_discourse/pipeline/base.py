"""What the five components share. Each is a task's heads on a backbone."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from thinc.api import Model, Optimizer, noop

from ..classic.corpus import labelled
from ..classic.method import Method
from ..classic.parse import Parse
from ..models.backbone import Backbone, Request
from ..models.reading import Reading, read_record
from ..models.tasks import TASKS, Task
from ..models.tasks.base import Lessons
from ..models.vectors import Vectors
from ..models.weights import load_backbone, load_task
from ..results.extensions import document_date, record_view, store, stored, text_of
from .batches import small_batches
from .saving import Saved


class DiscourseComponent(Pipe):
    task_name: ClassVar[str]

    def __init__(
        self,
        nlp: Language,
        name: str,
        weights: str,
        threshold: float,
        scorer: Callable[..., dict[str, Any]] | None,
        method: Method | None = None,
        **settings: Any,
    ) -> None:
        """Results that score under `threshold` are left out. `method` is a paper's own way to decide."""
        if method and method.component != self.task_name:
            raise ValueError(
                f"{type(method).__name__} is a method of {method.component}, not {self.task_name}."
            )
        languages = TASKS[self.task_name].languages
        if nlp.lang not in languages:
            raise ValueError(
                f"{self.task_name} does not support the language {nlp.lang!r}, only {', '.join(languages)}."
            )
        self.name, self.lang, self.weights, self.scorer = name, nlp.lang, weights, scorer
        self.method, self._configured = method, {"threshold": threshold, **settings}
        for setting, value in self._configured.items():
            setattr(self, setting, value)
        # Weights are read on first use, so a saved pipeline never needs the ones that it was trained from.
        self._loaded: tuple[Backbone, Task] | None = None
        self.model: Model = noop()

    @property
    def threshold(self) -> float:
        return self._threshold

    @threshold.setter
    def threshold(self, value: float) -> None:
        if not 0 <= value <= 1:
            raise ValueError(f"The threshold of {self.name} must be between 0 and 1, not {value}.")
        self._threshold = float(value)

    def changed_settings(self) -> dict[str, list[Any]]:
        """Those that were set on the component, which the config does not know: each before and after."""
        values = {name: [before, getattr(self, name)] for name, before in self._configured.items()}
        return {name: pair for name, pair in values.items() if pair[0] != pair[1]}

    @property
    def backbone(self) -> Backbone:
        return self.load()[0]

    @property
    def task(self) -> Any:
        return self.load()[1]

    def load(self) -> tuple[Backbone, Task]:
        if not self._loaded:
            task = load_task(self.weights, self.task_name, self.lang)
            if task.trained_on and self.lang not in task.trained_on:
                known = ", ".join(task.trained_on)
                raise ValueError(f"The weights {self.weights!r} read only {known}, not {self.lang!r}.")
            self._loaded = load_backbone(self.weights), task
        return self._loaded

    def __call__(self, doc: Doc) -> Doc:
        try:
            self.set_annotations([doc], self.predict([doc]))
            return doc
        except Exception as error:
            return self.get_error_handler()(self.name, self, [doc], error)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """A batch is encoded at once, on all cores. Each Doc's result is the same as from a call."""
        for docs in small_batches(stream, batch_size):
            with suppress(Exception):  # The Doc at fault fails again below, alone.
                self.backbone.read_all([self._request(doc) for doc in docs])
            # An error handler that ignores a Doc leaves None in its place.
            yield from (doc for doc in map(self, docs) if doc is not None)

    def predict(self, docs: Iterable[Doc]) -> list[dict[str, Any]]:
        """Each Doc's layers, as in the record."""
        readings = ((self.read(doc), doc) for doc in docs)
        return [
            {"clauses": reading.source_clauses, **self.analyse(reading, doc)} for reading, doc in readings
        ]

    def revised(self, layers: dict[str, Any], reading: Reading, doc: Doc | None) -> dict[str, Any]:
        """The heads' layers as the method decides them. It needs the Doc, for the host's parse."""
        if self.method is None or doc is None:
            return layers
        return self.method.revise(Parse(doc), layers, self.task, reading)

    def analyse(self, reading: Reading, doc: Doc | None = None) -> dict[str, Any]:
        layers = self.revised(self.task.predict(reading), reading, doc)
        return {
            name: [entry for entry in found if entry["score"] >= self.threshold]
            for name, found in layers.items()
        }

    def set_annotations(self, docs: Iterable[Doc], predictions: Iterable[dict[str, Any]]) -> None:
        for doc, layers in zip(docs, predictions, strict=True):
            if stored(doc).get("clauses") is not None:
                layers = {**layers, "clauses": stored(doc)["clauses"]}
            partial = [name for name in stored(doc).get("partial", ()) if name.split(".")[0] not in layers]
            store(doc, **layers, partial=partial)

    def read(self, doc: Doc) -> Reading:
        return self.backbone.read(*self._request(doc)).on(document_date(doc))

    def _request(self, doc: Doc) -> Request:
        return text_of(doc), self.lang, stored(doc).get("clauses")

    def read_around(self, doc: Doc) -> Reading:
        """For the user's own spans, which need a clause to stand in even if the text is only punctuation."""
        reading = self.read(doc)
        if reading.clauses:
            return reading
        if not reading.text:
            raise ValueError("The Doc holds no visible text.")
        return self.backbone.read(reading.source, self.lang, [[0, len(reading.source)]]).on(reading.date)

    @property
    def is_trainable(self) -> bool:
        return True

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        dev: Callable | None = None,
        corpora: str | None = None,
    ) -> None:
        """Add the examples' new labels. What is trained stays trained.

        A method is fitted here, whole: it chooses on the reader `dev`, and finds lexicons in `corpora`.
        """
        if self.method:
            held_out = labelled(dev(nlp)) if dev else []
            return self.method.fit(labelled(get_examples()), held_out, Path(corpora) if corpora else None)
        records = (record_view(example.reference) | {"lang": self.lang} for example in get_examples())
        lessons = [self.task.lessons(read_record(r, self.backbone.tokenizer), r) for r in records]
        self.task.fit_labels(lessons, self.backbone.shape.width)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Train the heads on the references' layers. The backbone stays as it is, so no torch is needed."""
        validate_examples(examples, f"{self.name}.update")
        losses = {} if losses is None else losses
        if self.method:
            losses.setdefault(self.name, 0.0)
            return losses
        batch: list[tuple[Lessons, int]] = []
        pieces: list[np.ndarray] = []
        offset = 0
        for example in examples:
            reading = self.read(example.reference)
            batch.append((self.task.lessons(reading, record_view(example.reference)), offset))
            pieces.append(reading.vectors.pieces)
            offset += len(pieces[-1])
        self.task.fit_labels((lessons for lessons, _ in batch), self.backbone.shape.width)
        loss = self.task.learn(Vectors(np.concatenate(pieces)), batch, drop) if pieces else 0.0
        losses[self.name] = losses.get(self.name, 0.0) + loss
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.task.finish_update(sgd)

    @contextmanager
    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        with noop(*(head.model for head in self.task.heads.values())).use_params(params):
            yield

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._saved().to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._restore(Saved.from_bytes(data))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._saved().to_disk(Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._restore(Saved.from_disk(Path(path)))

    def _saved(self) -> Saved:
        method = self.method.to_bytes() if self.method else None
        return Saved(self.backbone, self.task.to_bytes(), method, self.changed_settings())

    def _restore(self, saved: Saved) -> Self:
        self._loaded = saved.backbone, TASKS[self.task_name].from_bytes(saved.heads)
        if self.method and saved.method:
            self.method.from_bytes(saved.method)
        for name, (before, after) in saved.changed.items():
            if self._configured[name] == before:  # A config that was overridden on loading wins.
                setattr(self, name, after)
        return self
