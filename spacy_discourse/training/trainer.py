"""The pipe that `spacy train` runs: one pass through the torch encoder, and all heads' gradients summed."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer, get_current_ops, noop

from ..models.float_encoder import FloatEncoder
from ..models.large import base_encoder
from ..models.pieces import PieceTokenizer
from ..models.vectors import Vectors
from ..models.weights import SIZES, weights_folder
from ..results.extensions import record_view
from .imitation import Imitation
from .lessons import ALL_TASKS, Prepared, examine, placed, prepare
from .torch_encoder import TorchEncoder, warm_then_decay


@dataclass(frozen=True)
class Settings:
    start_from: str
    steps: int
    encoder_rate: float
    layers: int | None
    adapter_rank: int
    encoder_dropout: float
    checkpoint: str | None
    checkpoint_every: int
    compiled: bool
    taught: str | None
    taught_size: int
    imitation_weight: float


class JointTrainer(Pipe):
    """It annotates nothing: `export` turns what it saves into weights for the components."""

    is_trainable = True

    def __init__(self, name: str, settings: Settings) -> None:
        self.name, self.settings = name, settings
        self.model: Any = noop()
        # References are kept, so that no other object can take their ids.
        self._prepared: dict[int, tuple[Doc, Prepared]] = {}
        self._step = self._resumed_at = 0

    def __call__(self, doc: Doc) -> Doc:
        return doc

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        settings = self.settings
        start = settings.start_from
        self._start = weights_folder(start) if start in SIZES else Path(start)
        self.encoder = _starting_encoder(self._start, settings)
        source = self.encoder.source
        self.tokenizer = PieceTokenizer(source.tokenizer)
        examples = list(get_examples())
        texts = {id(text): text for text in self._prepare(examples)}.values()
        self._weights, self._imitation = self.encoder.trainable(), None
        if settings.taught:
            self._imitation = Imitation(self.encoder, Path(settings.taught), settings.taught_size)
            self._weights["projection"] = self._imitation.projection
        self.optimizer = torch.optim.AdamW(self._weights.values(), weight_decay=0.01, fused=True)
        ops, self.tasks = get_current_ops(), {}
        for name, task in ALL_TASKS.items():
            saved = self._start / f"{name}.npz"
            self.tasks[name] = task.from_bytes(saved.read_bytes(), ops) if saved.exists() else task()
            self.tasks[name].fit_labels((text.lessons[name] for text in texts), source.shape.width, ops)
            languages = {*self.tasks[name].trained_on, *(example.reference.lang_ for example in examples)}
            self.tasks[name].trained_on = tuple(sorted(languages))
        self._run = self._fingerprint(texts)
        self._resume()

    def _prepare(self, examples: Sequence[Example]) -> list[Prepared]:
        new = {id(eg.reference): eg.reference for eg in examples if id(eg.reference) not in self._prepared}
        prepared = prepare([record_view(doc) for doc in new.values()], self.tokenizer)
        self._prepared.update(zip(new, zip(new.values(), prepared, strict=True), strict=True))
        return [self._prepared[id(example.reference)][1] for example in examples]

    def update(
        self,
        examples: Sequence[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        taught = next(self._imitation.batches) if self._imitation else []
        batch = [text for text in self._prepare(examples) if any(text.lessons.values())]
        batch += [each.text for each in taught]
        # `spacy train` cannot resume, so the batches before the checkpoint are drawn again and skipped.
        if batch and self._step >= self._resumed_at:
            pieces = self.encoder([text.ids for text in batch])
            vectors = _vectors(pieces)
            losses[self.name] += sum(
                task.learn(vectors, placed(batch, n), drop) for n, task in self.tasks.items()
            )
            loss = (pieces * torch.from_dlpack(vectors.xp.ascontiguousarray(vectors.gradient()))).sum()
            if self._imitation:
                loss += self.settings.imitation_weight * self._imitation.loss(pieces, taught)
            loss.backward()
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        if self._step >= self._resumed_at:
            share = warm_then_decay(self._step, self.settings.steps)
            self.optimizer.param_groups[0]["lr"] = self.settings.encoder_rate * share
            torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
            self.optimizer.step()
            self.optimizer.zero_grad()
            top_rate, sgd.learn_rate = sgd.learn_rate, sgd.learn_rate * share
            for task in self.tasks.values():
                task.finish_update(sgd)
            sgd.learn_rate = top_rate
        self._step += 1
        if self._step > self._resumed_at and not self._step % self.settings.checkpoint_every:
            self._save_checkpoint()

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        """Each output's mark on the labelled spans of each dataset."""
        exams = examine(self.tasks, self._prepare(list(examples)), lambda ids: encode(self.encoder, ids))
        return {f"{exam.dataset}/{exam.task}/{exam.head}/{exam.output}": exam.mark() for exam in exams}

    def _fingerprint(self, texts: Iterable[Prepared]) -> str:
        settings = replace(self.settings, checkpoint=None, checkpoint_every=0, compiled=False)
        digest = hashlib.sha256(repr(settings).encode())
        for array in self.encoder.source.arrays.values():
            digest.update(array[:1].tobytes())
        for text in texts:
            digest.update(text.ids.tobytes())
            for lesson in (lesson for by_head in text.lessons.values() for lesson in by_head.values()):
                for answers in lesson.answers.values():
                    digest.update(
                        repr(answers.labels).encode() + answers.items.tobytes() + answers.columns.tobytes()
                    )
        return digest.hexdigest()[:12]

    def _checkpoint(self) -> Path | None:
        """Named after the data and settings, so that a changed run starts afresh."""
        return Path(self.settings.checkpoint, f"{self._run}.pt") if self.settings.checkpoint else None

    def _save_checkpoint(self) -> None:
        if path := self._checkpoint():
            path.parent.mkdir(parents=True, exist_ok=True)
            heads = {name: task.to_bytes() for name, task in self.tasks.items()}
            state = {
                "encoder": self._weights,
                "optimizer": self.optimizer.state_dict(),
                "heads": heads,
            }
            torch.save({**state, "step": self._step}, path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)

    def _resume(self) -> None:
        if (path := self._checkpoint()) and path.exists():
            state = torch.load(path, map_location=self.encoder.device, weights_only=True)
            for name, weight in self._weights.items():
                weight.data = state["encoder"][name].data
            self.optimizer.load_state_dict(state["optimizer"])
            self.tasks = {
                n: ALL_TASKS[n].from_bytes(data, get_current_ops()) for n, data in state["heads"].items()
            }
            self._resumed_at = state["step"]
            print(f"Resuming from step {self._resumed_at} of {path}")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        folder = Path(path)
        self.encoder.to_float().save(folder)
        if self.settings.adapter_rank:
            np.savez(folder / "adapters.npz", allow_pickle=False, **self.encoder.changes())
            shutil.copy(self._start / "base.json", folder)
        for name, task in self.tasks.items():
            (folder / f"{name}.npz").write_bytes(task.to_bytes())


def _starting_encoder(folder: Path, settings: Settings) -> TorchEncoder:
    """Adapters in the folder go on training, or, for a whole encoder's training, are merged into it."""
    adapters = dict(np.load(folder / "adapters.npz")) if (folder / "adapters.npz").exists() else {}
    source = base_encoder(folder) if adapters else FloatEncoder.load(folder)
    if not settings.adapter_rank:
        source = source.with_adapters(adapters)
    source = source.lowest(settings.layers or source.shape.layers)
    encoder = TorchEncoder(source, settings.encoder_dropout, settings.compiled)
    if settings.adapter_rank:
        encoder.adapt(settings.adapter_rank, adapters)
    return encoder


def encode(encoder: TorchEncoder, texts: Sequence[np.ndarray]) -> Vectors:
    with torch.no_grad():
        return _vectors(encoder(texts))


def _vectors(pieces: torch.Tensor) -> Vectors:
    return Vectors(get_current_ops().xp.from_dlpack(pieces.detach()))
