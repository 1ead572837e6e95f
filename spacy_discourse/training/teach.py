"""Distillation: what a teacher makes of raw text, as lessons and vectors for a student to learn."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from ..corpora.base import digest
from ..corpora.turns import in_turns
from ..models.backbone import Backbone
from ..models.head import Head, softmax
from ..models.items import CHOICE, Answers, Lesson, contest_softmax
from ..models.pieces import PieceTokenizer
from ..models.reading import Reading, read_record
from ..models.tasks import TASKS, Task
from ..models.weights import load_backbone, load_task
from ..results.record import Record
from .lessons import Prepared

_TEXTS_PER_SHARD = 200
_LEAST_CHANCE = 0.01
# Standardised vectors are stored in a byte, in steps of this size.
VECTOR_STEP = 1 / 25


class Taught(NamedTuple):
    """A text in the student's pieces, and the teacher's vector for each."""

    text: Prepared
    vectors: np.ndarray


def teach(weights: str, tokenizer: PieceTokenizer, raw: Sequence[Record], output: Path, part: slice) -> None:
    """Write this `part` of the shards, except those that are there. The genres take turns."""
    backbone = load_backbone(weights)
    tasks = {name: load_task(weights, name) for name in TASKS} | {"structure": backbone.structure}
    raw = in_turns(Random(0).sample(raw, len(raw)), lambda record: record["meta"].get("genre"))
    # Standardised, or a few large dimensions would be all that is learnt.
    sample = np.concatenate([backbone.read(record["text"], "zh").vectors.pieces for record in raw[:20]])
    mean, spread = sample.mean(axis=0), sample.std(axis=0)
    output.mkdir(parents=True, exist_ok=True)
    run = digest(backbone.key + tokenizer.definition + "".join(record["text"] for record in raw))
    if others := [path for path in output.glob("*.pickle") if not path.name.startswith(run)]:
        raise ValueError(f"{others[0]} is from another teacher, student or text. Remove {output} first.")
    for start in range(0, len(raw), _TEXTS_PER_SHARD)[part]:
        if not (path := output / f"{run}-{start:08}.pickle").exists():
            shard = []
            for record in raw[start : start + _TEXTS_PER_SHARD]:
                text, vectors = _taught(backbone, tasks, tokenizer, record)
                steps = np.rint((vectors - mean) / spread / VECTOR_STEP).clip(-127, 127)
                shard.append(Taught(text, steps.astype("int8")))
            path.with_suffix(".part").write_bytes(pickle.dumps(shard))
            path.with_suffix(".part").replace(path)


def taught_batches(folder: Path, size: int) -> Iterator[list[Taught]]:
    """Endless batches of about `size` pieces. One shard is in memory at a time."""
    batch: list[Taught] = []
    for epoch in count():
        if not (shards := sorted(folder.glob("*.pickle"))):
            raise ValueError(f"{folder} holds no lessons. The `teach` command writes them.")
        random = Random(epoch)
        for path in random.sample(shards, len(shards)):
            shard = pickle.loads(path.read_bytes())
            for taught in random.sample(shard, len(shard)):
                batch.append(taught)
                if sum(len(each.vectors) for each in batch) >= size:
                    yield batch
                    batch = []


def _taught(
    backbone: Backbone, tasks: Mapping[str, Task], tokenizer: PieceTokenizer, record: Record
) -> tuple[Prepared, np.ndarray]:
    """The teacher's decisions say which questions to ask, and its probabilities are the answers."""
    student = read_record(record, tokenizer)
    teacher = backbone.structure.with_tree(backbone.read(record["text"], "zh").on(student.date))
    decided = record | {
        layer: found for name in TASKS for layer, found in tasks[name].predict(teacher).items()
    }
    lessons = {}
    for name, task in tasks.items():
        asked = task.lessons(teacher, decided)
        lessons[name] = {
            head: lesson._replace(answers=_soft_answers(task.heads[head], teacher, asked[head]))
            for head, lesson in task.lessons(student, decided).items()
        }
    return Prepared(student.pieces.ids, lessons, "taught"), _regrouped(teacher, student)


def _soft_answers(head: Head, teacher: Reading, lesson: Lesson) -> dict[str, Answers]:
    """An output that the decisions say nothing of, such as another corpus's triggers, is asked throughout."""
    scores, answers = head.scores(teacher.vectors, lesson.items), {}
    for output, columns in head.columns.items():
        if output == CHOICE:
            chances = contest_softmax(scores[:, 0], head.contests([lesson]))[:, None]
        else:
            chances = softmax(scores[:, columns])
            if output in lesson.answers:
                chances[~np.isin(np.arange(len(chances)), lesson.answers[output].items)] = 0
        items, labels = (indices.astype("int32") for indices in (chances > _LEAST_CHANCE).nonzero())
        used, places = np.unique(labels, return_inverse=True)
        names = [head.labels[output][label] for label in used]
        answers[output] = Answers(names, items, places.astype("int16"), chances[items, labels])
    return answers


def _regrouped(teacher: Reading, student: Reading) -> np.ndarray:
    """The two tokenize differently, so a student's piece gets the mean over its characters."""
    pieces = np.arange(len(student.pieces.ids))
    starts, ends = (student.pieces.of_char.searchsorted(pieces, side=side) for side in ("left", "right"))
    return teacher.vectors.pool(teacher.rows((starts, ends)))
