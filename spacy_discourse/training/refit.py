"""Training one component's heads further, on texts that are encoded once."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
from thinc.api import Adam

from ..models.vectors import Vectors
from ..pipeline.base import DiscourseComponent
from ..results.record import RELATION_LAYERS, Record, is_complete
from ..scoring.places import by_place
from .new_labels import add_labels
from .samples import Sample, judged_places, score

_DROPOUT = 0.2
_MAX_BATCH = 8
# An epoch goes round a few long documents several times, or they would give too few updates.
_MIN_UPDATES = 10
# Labels that the model has never seen have further to go.
_NEW_LABEL_BOOST = 2
# How much the model's own answer counts at a node that the user did not label.
_REHEARSAL_WEIGHT = 0.3


@dataclass(frozen=True)
class Schedule:
    epochs: int = 10
    rate: float = 3e-4
    seed: int = 0


def refit(
    component: DiscourseComponent,
    train: Sequence[Sample],
    dev: Sequence[Sample],
    layers: Sequence[str],
    schedule: Schedule,
) -> int:
    """Leave the heads as they were after the epoch that is best on `dev`, the latest among equals.

    Returns that epoch. It is 0 if training only did harm, which is never chosen over learning new labels.
    """
    task = component.task
    ignored = {layer: None for layer in task.layers if layer not in layers}
    train = [sample._replace(record=sample.record | ignored) for sample in train]
    records = _with_rehearsal(component, train)
    taught = [
        (lessons, sample.pieces)
        for sample, record in zip(train, records, strict=True)
        if (lessons := task.lessons(sample.reading, record))
    ]
    if not taught:
        return 0

    def merit() -> float:
        marks = [counts.f1 for counts in score(component, dev, layers).values() if any(counts)]
        return fmean(marks or [0])

    best, best_epoch, best_heads = merit(), 0, task.to_bytes()
    has_new_labels = add_labels(task, taught, component.backbone.shape.width)
    optimizer = Adam(
        schedule.rate * (_NEW_LABEL_BOOST if has_new_labels else 1), L2=0.0, grad_clip=0.0, use_averages=False
    )
    shuffler = random.Random(schedule.seed)
    np.random.seed(schedule.seed)
    for epoch in range(1, schedule.epochs + 1):
        for batch in _batches(taught, shuffler):
            offsets = np.cumsum([0, *(len(pieces) for _, pieces in batch)]).tolist()
            vectors = Vectors(np.concatenate([pieces for _, pieces in batch]))
            task.learn(vectors, [(lessons, offsets[i]) for i, (lessons, _) in enumerate(batch)], _DROPOUT)
            task.finish_update(optimizer)
        if (now := merit()) >= best or (has_new_labels and epoch == 1):
            best, best_epoch, best_heads = now, epoch, task.to_bytes()
    task.heads = type(task).from_bytes(best_heads).heads
    return best_epoch


def _with_rehearsal(component: DiscourseComponent, samples: Sequence[Sample]) -> Iterator[Record]:
    """Where relations are labelled only in places, the model's own answers elsewhere keep it from drifting.

    With new labels they cannot, since any of those answers may now be wrong.
    """
    layers = [layer for layer in component.task.layers if layer in RELATION_LAYERS]
    used = {
        entry["label"] for sample in samples for layer in layers for entry in sample.record.get(layer) or ()
    }
    rehearses = bool(layers) and used <= {None, *component.task.head("relation").labels["label"]}
    for sample in samples:
        record = dict(sample.record)
        open_layers = [layer for layer in layers if not is_complete(record, layer)]
        if rehearses and open_layers and any(record.get(layer) for layer in layers):
            predicted = sample.analysed_by(component)
            judged = {place for layer in layers for place in judged_places(record, layer)}
            record["partial"] = [*record.get("partial", ()), *open_layers]
            for layer in open_layers:
                guesses = [
                    _softened(e) for place, e in by_place(predicted, layer).items() if place not in judged
                ]
                record[layer] = [*(record.get(layer) or ()), *guesses]
        yield record


def _softened(entry: Record) -> Record:
    scores = {label: chance * _REHEARSAL_WEIGHT for label, chance in entry["scores"].items()}
    return {"arg1": entry["arg1"], "arg2": entry["arg2"], "label": entry["label"], "scores": scores}


def _batches(taught: list[Any], shuffler: random.Random) -> Iterator[list[Any]]:
    size = min(_MAX_BATCH, max(1, len(taught) // _MIN_UPDATES))
    for _ in range(-(-_MIN_UPDATES // len(taught))):
        shuffler.shuffle(taught)
        yield from (taught[start : start + size] for start in range(0, len(taught), size))
