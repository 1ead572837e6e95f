"""Fitting trained heads to a user's own labels."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..models.head import Head, softmax
from ..models.items import NOTHING
from ..models.tasks.base import Lessons
from ..models.vectors import Vectors


def add_labels(task: Any, taught: Sequence[tuple[Lessons, np.ndarray]], width: int) -> bool:
    """A new label starts as the blend of the old ones that the model gives to its examples.

    Returns whether there are any, roles aside.
    """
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
