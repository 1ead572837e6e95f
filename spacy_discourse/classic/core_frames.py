"""Relations from a table of frame pairs, looked up by each unit's core frame (Li, Zhang and Li)."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from spacy.util import registry

from ..models.reading import Reading
from ..results.record import Record
from .maxent import Features, chance_of, fit_maxent, present
from .method import RelationMethod, check_choices, distinct_labels, labelled_pairs
from .parse import Labelled, Parse

CHOICES = ("core", "vote", "mutual_information")
# The paper's label for a pair that cannot be decided.
UNDECIDED = "succession"
_BEST_PAIRS = 4

FramePair = tuple[str, str]


@registry.architectures("spacy_discourse.FramePairs.v1")
@dataclass
class FramePairs(RelationMethod):
    """`choice` says which frame pairs are looked up: the core pair, all, or the four most associated."""

    component = "frame_discourse"
    layer = "frame_relations"

    choice: str = "core"
    c: float = 1.0

    def __post_init__(self) -> None:
        check_choices("choice", [self.choice], CHOICES)

    def learn(
        self, train: Sequence[Labelled], dev: Sequence[Labelled], corpora: Path | None
    ) -> dict[str, Any]:
        counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        rows, cores, golds = [], [], []
        for parse, record in train:
            frames = record.get("frames") or []
            rows += [_target_features(parse, frame) for frame in frames if "core" in frame]
            cores += ["core" if frame["core"] else "other" for frame in frames if "core" in frame]
            pairs = labelled_pairs(record, self.layer)
            golds += [pair["label"] for pair in pairs]
            for pair, units in zip(pairs, _units(frames, pairs), strict=True):
                for first, second in _all_pairs(frames, units):
                    counts[first][second][pair["label"]] += 1
        distinct_labels(cores, "frames, core and not,")
        labels = sorted({*distinct_labels(golds, "frame relations"), UNDECIDED})
        table = {
            a: {b: [seen[name] for name in labels] for b, seen in row.items()} for a, row in counts.items()
        }
        totals: list[Counter[str]] = [Counter(), Counter()]
        for first, row in counts.items():
            for second, seen in row.items():
                totals[0][first] += seen.total()
                totals[1][second] += seen.total()
        return {
            "labels": labels,
            "table": table,
            "totals": [dict(side) for side in totals],
            "frequencies": np.array([golds.count(name) for name in labels]) / len(golds),
            "core": fit_maxent(rows, cores, self.c),
        }

    def revise(self, parse: Parse, layers: Record, task: Any, reading: Reading) -> Record:
        """A relation's frames are sought in the whole text when only its pairs are given."""
        frames = layers["frames"] if "frames" in layers else task.predict(reading)["frames"]
        frames = self.mark_cores(parse, frames, reading.source_clauses)
        return super().revise(parse, {**layers, "frames": frames}, task, reading)

    def mark_cores(
        self, parse: Parse, frames: Sequence[Record], clauses: Sequence[Sequence[int]]
    ) -> list[Record]:
        """The frames, with the likeliest of each clause as its core."""
        chances, starts = self._core_chances(parse, frames), [start for start, _ in clauses]
        best = {
            bisect_right(starts, frames[i]["target"][0]): i
            for i in np.argsort(chances, kind="stable").tolist()
        }
        cores = set(best.values())
        return [frame | {"core": i in cores} for i, frame in enumerate(frames)]

    def scores(self, parse: Parse, pairs: Sequence[Record], frames: Sequence[Record] = ()) -> np.ndarray:
        """One pair's relative frequencies, or several pairs' votes. The commoner relation wins a tie."""
        labels, table = self.learned["labels"], self.learned["table"]
        tie_break = self.learned["frequencies"] / 1000
        scores = np.zeros((len(pairs), len(labels)))
        for row, chosen in zip(scores, self.chosen_pairs(parse, pairs, frames), strict=True):
            known = [
                table[first][second] + tie_break for first, second in chosen if self.has_seen(first, second)
            ]
            if not known:
                row[labels.index(UNDECIDED)] = 1 / len(labels)
                row += 1
            elif self.choice == "core":
                row += known[0]
            else:
                row += np.bincount(np.argmax(known, axis=1), minlength=len(labels)) + tie_break
        return scores / scores.sum(axis=1, keepdims=True)

    def chosen_pairs(
        self, parse: Parse, pairs: Sequence[Record], frames: Sequence[Record]
    ) -> Iterator[list[FramePair]]:
        """For each relation, the frame pairs to look up; none if a unit has no named frame."""
        chances = self._core_chances(parse, frames)
        for units in _units(frames, pairs):
            if self.choice == "core":
                units = [[max(unit, key=chances.__getitem__)] if unit else [] for unit in units]
            chosen = _all_pairs(frames, units)
            if self.choice == "mutual_information":
                chosen = sorted(chosen, key=self._association, reverse=True)[:_BEST_PAIRS]
            yield chosen

    def has_seen(self, first: str, second: str) -> bool:
        return second in self.learned["table"].get(first, ())

    def _association(self, pair: FramePair) -> float:
        """It ranks pairs as their pointwise mutual information does."""
        if not self.has_seen(*pair):
            return 0.0
        (first, second), (as_first, as_second) = pair, self.learned["totals"]
        return sum(self.learned["table"][first][second]) / (as_first[first] * as_second[second])

    def _core_chances(self, parse: Parse, frames: Sequence[Record]) -> list[float]:
        rows = [_target_features(parse, frame) for frame in frames]
        return chance_of("core", self.learned["core"], rows).tolist()


def _target_features(parse: Parse, frame: Record) -> Features:
    word, text = parse.word_at(frame["target"]), parse.text[slice(*frame["target"])]
    before, after = parse.tag_at(word.i - 1), parse.tag_at(word.i + 1)
    return present(word=text, tag=word.tag, before=before, after=after, dependency=word.dep)


def _units(frames: Sequence[Record], pairs: Sequence[Record]) -> Iterator[list[list[int]]]:
    """For each relation, the named frames of either argument."""
    named = sorted((frame["target"][0], i) for i, frame in enumerate(frames) if frame.get("name"))
    for pair in pairs:
        edges = [[bisect_left(named, (edge,)) for edge in pair[side]] for side in ("arg1", "arg2")]
        yield [[i for _, i in named[start:end]] for start, end in edges]


def _all_pairs(frames: Sequence[Record], units: list[list[int]]) -> list[FramePair]:
    first, second = (dict.fromkeys(frames[i]["name"] for i in unit) for unit in units)
    return list(product(first, second))
