"""Event order by a pair classifier under the integer program (Zheng, Li and Zhu 2016)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from spacy.util import registry

from ..decoding.blocks import ScoredBlock, blocks, solve_blocks
from ..decoding.order import solve_block
from ..models.reading import Reading
from ..results.ordering import AFTER, BEFORE, OVERLAP, RELATIONS, UNKNOWN, Interval, first_members
from ..results.record import Record, event_order
from ..text.times import bounds
from .event_features import Events
from .maxent import MaxEnt, fit_maxent, probabilities
from .method import Method, check_choices, distinct_labels
from .parse import Labelled, Parse

INVERSE = [AFTER, BEFORE, OVERLAP, UNKNOWN]
CONSTRAINTS = ("coreference", "connectives", "types", "dates")
# The yielding constraints, the stronger first, and how often training must show each cue.
_MIN_COUNTS = {"connectives": 3, "types": 5}

Rules = dict[str, dict[str, str]]
Pair = tuple[int, int]


@registry.architectures("spacy_discourse.GlobalOrder.v1")
@dataclass
class GlobalOrder(Method):
    """Inverse and transitivity always hold, as a timeline needs. `dates` is not the paper's."""

    component = "event_timeline"

    constraints: Sequence[str] = CONSTRAINTS
    c: float = 0.03

    def __post_init__(self) -> None:
        check_choices("constraints", self.constraints, CONSTRAINTS)

    def learn(
        self, train: Sequence[Labelled], dev: Sequence[Labelled], corpora: Path | None
    ) -> dict[str, Any]:
        texts = list(_ordered_texts(train))
        rows, golds = [], []
        for events, order in texts:
            for (i, j), label in order.items():
                rows += [events.pair(i, j), events.pair(j, i)]
                golds += [label, RELATIONS[INVERSE[RELATIONS.index(label)]]]
        distinct_labels(golds, "ordered events")
        model = fit_maxent(rows, golds, self.c, min_count=2)
        rules = {kind: _rules(kind, texts) for kind in _MIN_COUNTS}
        kept = _kept_on_dev(rules, model, list(_ordered_texts(dev)))
        return {
            "pairs": model,
            "rules": kept,
            "proposed": {kind: len(found) for kind, found in rules.items()},
        }

    def revise(self, parse: Parse, layers: Record, task: Any, reading: Reading) -> Record:
        return {"timeline": self.order(parse, layers["timeline"])}

    def order(self, parse: Parse, timeline: Record) -> Record:
        """The timeline with a new `order`. Without their constraints, it loses its chains or time links."""
        if "dates" not in self.constraints:
            timeline = timeline | {"events": [event | {"time": None} for event in timeline["events"]]}
        times = [None if e.get("time") is None else timeline["times"][e["time"]] for e in timeline["events"]]
        intervals = [bounds(time["value"]) if time and time.get("value") else None for time in times]
        order, same = solve_blocks(self._decided(Events(parse, timeline), timeline, intervals), intervals)
        return timeline | {"order": order, "same": same}

    def pair_chances(self, events: Events, block: range) -> np.ndarray:
        """The classifier's probabilities of RELATIONS for every two events of the block, both ways round."""
        return _pair_chances(self.learned["pairs"], events, block)

    def coreferent(self, timeline: Record, blocks: Sequence[range]) -> Iterator[list[Pair]]:
        """Each block's coreferent pairs, counted from its start."""
        same = timeline.get("same", ()) if "coreference" in self.constraints else ()
        chain = first_members(len(timeline["events"]), same)
        for block in blocks:
            yield [
                (i, j) for i, j in combinations(range(len(block)), 2) if chain[block[i]] == chain[block[j]]
            ]

    def preferred(self, events: Events, block: range) -> list[dict[Pair, str]]:
        """The labels that connectives ask for, and then those that type pairs do."""
        return [
            {
                (i - block.start, j - block.start): self.learned["rules"][kind][cue]
                for i, j in combinations(block, 2)
                for cue in events.cues(kind, i, j)
                if cue in self.learned["rules"][kind]
            }
            for kind in _MIN_COUNTS
            if kind in self.constraints
        ]

    def _decided(
        self, events: Events, timeline: Record, intervals: list[Interval | None]
    ) -> Iterator[ScoredBlock]:
        """Each block is solved with its yielding constraints, and `solve_blocks` then joins the solutions."""
        parts = blocks(len(intervals))
        for block, same in zip(parts, self.coreferent(timeline, parts), strict=True):
            scores, dates = (
                with_inverse(self.pair_chances(events, block)),
                intervals[block.start : block.stop],
            )
            labels = solve_block(scores, same, dates, self.preferred(events, block)).labels
            yield block, np.eye(len(RELATIONS))[labels] - 1, same


def with_inverse(chances: np.ndarray) -> np.ndarray:
    """A label's log probability plus its inverse's for the reversed pair, since the two go together."""
    logs = np.log(chances + 1e-9)
    return logs + logs.transpose(1, 0, 2)[..., INVERSE]


def _pair_chances(model: MaxEnt, events: Events, block: range) -> np.ndarray:
    found = probabilities(model, [events.pair(a, b) if a != b else {} for a in block for b in block])
    chances = np.zeros((len(found), len(RELATIONS)))
    chances[:, [RELATIONS.index(label) for label in model["labels"]]] = found
    return chances.reshape(len(block), len(block), -1)


def _ordered_texts(examples: Sequence[Labelled]) -> Iterator[tuple[Events, dict[Pair, str]]]:
    """Where a corpus orders only some pairs, the others are unlabelled, not `unknown`."""
    for parse, record in examples:
        if (timeline := record.get("timeline")) and len(timeline["events"]) > 1:
            relation = event_order(timeline).relation
            order = {
                p: relation(*p) for block in blocks(len(timeline["events"])) for p in combinations(block, 2)
            }
            if {"timeline", "timeline.order"} & set(record.get("partial", ())):
                order = {pair: label for pair, label in order.items() if label != "unknown"}
            yield Events(parse, timeline), order


def _rules(kind: str, texts: Sequence[tuple[Events, dict[Pair, str]]]) -> dict[str, str]:
    """A connective asks for its commonest label. A type pair must always have had the same."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for events, order in texts:
        for pair, label in order.items():
            for cue in events.cues(kind, *pair):
                seen[cue][label] += 1
    return {
        cue: labels.most_common(1)[0][0]
        for cue, labels in seen.items()
        if labels.total() >= _MIN_COUNTS[kind] and (kind == "connectives" or len(labels) == 1)
    }


def _kept_on_dev(rules: Rules, model: MaxEnt, texts: Sequence[tuple[Events, dict[Pair, str]]]) -> Rules:
    """A rule goes if the classifier beats it on dev. A connective also goes if dev never shows it right."""
    lead: Counter[tuple[str, str]] = Counter()
    confirmed = set()
    for events, order in texts:
        cued = [
            (pair, kind, cue)
            for pair in order
            for kind in rules
            for cue in events.cues(kind, *pair)
            if cue in rules[kind]
        ]
        guesses = probabilities(model, [events.pair(*pair) for pair, _, _ in cued]).argmax(axis=1).tolist()
        for (pair, kind, cue), guess in zip(cued, guesses, strict=True):
            is_right = rules[kind][cue] == order[pair]
            lead[kind, cue] += is_right - (model["labels"][guess] == order[pair])
            confirmed |= {cue} if is_right else set()
    return {
        kind: {
            cue: label
            for cue, label in found.items()
            if lead[kind, cue] >= 0 and (kind == "types" or cue in confirmed)
        }
        for kind, found in rules.items()
    }
