"""Training one component's heads further, on texts that are encoded once."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Adam

from ..models.head import Head, softmax
from ..models.items import NOTHING
from ..models.reading import Reading
from ..models.tasks.base import Lessons
from ..models.vectors import Vectors
from ..pipeline.base import DiscourseComponent
from ..results.record import RELATION_LAYERS, Record, is_complete
from ..scoring.counts import Counts, Tally, compare, total
from ..scoring.layers import count_events, count_frames, count_topics
from ..scoring.places import by_place, values

_DROPOUT = 0.2
_MAX_BATCH = 8
# An epoch goes round a few long documents several times, or they would give too few updates.
_MIN_UPDATES = 10
# Labels that the model has never seen have further to go.
_NEW_LABEL_BOOST = 4

# By layer and measure.
Scores = dict[tuple[str, str], Counts]


@dataclass(frozen=True)
class Schedule:
    epochs: int = 10
    rate: float = 2e-4
    seed: int = 0


class Sample(NamedTuple):
    record: Record
    reading: Reading
    pieces: np.ndarray


def score(component: DiscourseComponent, samples: Iterable[Sample], layers: Sequence[str]) -> Scores:
    """The component's output on the raw texts, against the layers' labels."""
    found = defaultdict(list)
    for record, reading, pieces in samples:
        if labelled := [layer for layer in layers if record.get(layer) is not None]:
            reading = copy(reading)
            reading.vectors = Vectors(pieces)
            predicted = {"text": record["text"], **component.analyse(reading)}
            for layer in labelled:
                for measure, counts in _count(record, predicted, layer).items():
                    found[layer, measure].append(counts)
    return {key: total(counts) for key, counts in found.items()}


def _count(gold: Record, predicted: Record, layer: str) -> Tally:
    def where_given(field: str) -> Counts:
        return compare(values(gold, layer, field), values(predicted, layer, field), complete=False)

    if layer == "timeline":
        tally = count_events(gold, predicted)
        # Rules find the times, so training cannot change them.
        return {name.removeprefix("event_"): tally[name] for name in tally if name != "time_value"}
    if layer == "frames":
        tally = count_frames(gold, predicted)
        return {name: tally[f"frame_{name}"] for name in ("target", "name", "core")}
    # Where a row was emptied, whatever the model finds is wrong.
    field = "label" if layer in RELATION_LAYERS else "source"
    judged = by_place(gold | {layer: [entry | {field: "any"} for entry in gold[layer]]}, layer)
    found = {
        p: v for p, v in values(predicted, layer, field).items() if p in judged or is_complete(gold, layer)
    }
    tally = {field: compare(values(gold, layer, field), found)}
    if layer == "missing_topics":
        return tally | {"topic": count_topics(gold, predicted)["topic"]}
    return tally | {"subtype": where_given("subtype"), "roles": where_given("roles")}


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
    taught = [(lessons, s.pieces) for s in train if (lessons := task.lessons(s.reading, s.record | ignored))]
    if not taught:
        return 0

    def merit() -> float:
        marks = [counts.f1 for counts in score(component, dev, layers).values() if any(counts)]
        return fmean(marks or [0])

    best, best_epoch, best_heads = merit(), 0, task.to_bytes()
    has_new_labels = _add_labels(task, taught, component.backbone.shape.width)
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


def _batches(taught: list[Any], shuffler: random.Random) -> Iterator[list[Any]]:
    size = min(_MAX_BATCH, max(1, len(taught) // _MIN_UPDATES))
    for _ in range(-(-_MIN_UPDATES // len(taught))):
        shuffler.shuffle(taught)
        yield from (taught[start : start + size] for start in range(0, len(taught), size))


def _add_labels(task: Any, taught: Sequence[tuple[Lessons, np.ndarray]], width: int) -> bool:
    """A new label starts as the blend of the old ones that the model gives to its examples."""
    old_heads = dict(task.heads)
    task.fit_labels((lessons for lessons, _ in taught), width)
    changed = [name for name, old in old_heads.items() if task.heads[name].labels != old.labels]
    for name in changed:
        old, head = old_heads[name], task.heads[name]
        placed = [(lessons[name], pieces) for lessons, pieces in taught if name in lessons]
        scores = np.concatenate([old.scores(Vectors(pieces), lesson.items) for lesson, pieces in placed])
        wanted, arrays, old_arrays = (
            head.wanted([lesson for lesson, _ in placed]),
            head.arrays(),
            old.arrays(),
        )
        for output, known in old.labels.items():
            sources = [old.columns[output].start + i for i, label in enumerate(known) if label != NOTHING]
            # `fit_labels` puts new labels last.
            for column in range(head.columns[output].start + len(known), head.columns[output].stop):
                if sources and wanted[:, column].any():
                    blend = np.average(softmax(scores[:, sources]), axis=0, weights=wanted[:, column])
                    for key in ("output.W", "output.b"):
                        arrays[key][column] = blend @ old_arrays[key][sources]
        task.heads[name] = Head(head.labels, arrays)
    if "relation" in changed:
        task.heads["relation"] = _without_replaced_labels(
            task.heads["relation"], old_heads["relation"], taught
        )
    return any(
        set(names) - set(old_heads[name].labels.get(output, ()))
        for name in changed
        for output, names in task.heads[name].labels.items()
        if output != "roles"
    )


def _without_replaced_labels(head: Head, old: Head, taught: Sequence[tuple[Lessons, np.ndarray]]) -> Head:
    """If the data uses none of the old labels, only its own are kept, with their subtypes and roles."""
    used: dict[str, set[str]] = defaultdict(set)
    for lessons, _ in taught:
        for output, answers in lessons["relation"].answers.items() if "relation" in lessons else ():
            used[output].update(answers.labels)
    own = used["label"] - {NOTHING}
    if not own or own & set(old.labels["label"]):
        return head
    used["label"].add(NOTHING)
    kept = {output: [name for name in names if name in used[output]] for output, names in head.labels.items()}
    return head.with_labels({output: names for output, names in kept.items() if names})
