"""A user's records with their encoded texts, and a component's scores on them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from ..models.reading import Reading
from ..models.vectors import Vectors
from ..pipeline.base import DiscourseComponent
from ..results.record import RELATION_LAYERS, Record, is_complete
from ..scoring.counts import Counts, Tally, compare, total
from ..scoring.layers import count_events, count_frames, count_topics
from ..scoring.places import by_place, values

# By layer and measure.
Scores = dict[tuple[str, str], Counts]


class Sample(NamedTuple):
    record: Record
    reading: Reading
    pieces: np.ndarray

    def analysed_by(self, component: DiscourseComponent) -> Record:
        reading = copy(self.reading)
        reading.vectors = Vectors(self.pieces)
        return {"text": self.record["text"], **component.analyse(reading)}


def judged_places(record: Record, layer: str) -> set[Hashable]:
    """Where the layer has an entry, even one that says that nothing is there."""
    return set(
        by_place(record | {layer: [entry | {"label": "any"} for entry in record.get(layer) or ()]}, layer)
    )


def score(component: DiscourseComponent, samples: Iterable[Sample], layers: Sequence[str]) -> Scores:
    """The component's output on the raw texts, against the layers' labels."""
    found = defaultdict(list)
    for sample in samples:
        record = sample.record
        if labelled := [layer for layer in layers if record.get(layer) is not None]:
            predicted = sample.analysed_by(component)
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
    judged = judged_places(gold, layer)
    found = {
        p: v for p, v in values(predicted, layer, field).items() if p in judged or is_complete(gold, layer)
    }
    tally = {field: compare(values(gold, layer, field), found)}
    if layer == "missing_topics":
        return tally | {"topic": count_topics(gold, predicted)["topic"]}
    return tally | {"subtype": where_given("subtype"), "roles": where_given("roles")}
