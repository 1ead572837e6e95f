"""Implicit relations by fused one-vs-rest maximum entropy (Li, Kong and Zhou 2016)."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from spacy.util import registry

from ..results.record import Record
from ..scoring.counts import Counts
from .implicit_features import GROUPS, implicit_features
from .lexicons import Lexicon, read_lexicon
from .maxent import Features, Index, feature_index, fit_weights, matrix, softmax
from .method import RelationMethod, check_choices, distinct_labels, labelled_pairs
from .parse import Labelled, Parse

_MIN_RULE_COUNT = 5
_IN_ONE_ARGUMENT = ("productions/1:", "productions/2:")

Groups = tuple[str, ...]


@registry.architectures("spacy_discourse.MaxEntFusion.v1")
@dataclass
class MaxEntFusion(RelationMethod):
    """Without `one_vs_rest` it is the paper's baseline, one classifier for all classes on all `groups`."""

    component = "implicit_relation"
    layer = "implicit_relations"

    groups: Sequence[str] = tuple(GROUPS)
    one_vs_rest: bool = True
    partition: bool = True
    select: bool = True
    c: float = 1.0

    def __post_init__(self) -> None:
        check_choices("groups", self.groups or [""], list(GROUPS))

    def learn(
        self, train: Sequence[Labelled], dev: Sequence[Labelled], corpora: Path | None
    ) -> dict[str, Any]:
        golds = [pair["label"] for _, record in train for pair in labelled_pairs(record, self.layer)]
        labels = distinct_labels(golds, "implicit relations")
        lexicon = read_lexicon(corpora, train[0].parse.lang)
        rows = self._rows(train, lexicon)
        index = _index(rows)
        x = matrix(rows, index)
        learned = {"labels": labels, "lexicon": lexicon, "index": index, "groups": list(self.groups)}
        if not self.one_vs_rest:
            weights, bias = fit_weights(x, golds, self.c, l1=True)
            return learned | {"weights": weights, "bias": bias}
        dev_x = matrix(self._rows(dev if self.select else (), lexicon), index)
        dev_golds = np.array(
            [pair["label"] for _, record in dev for pair in labelled_pairs(record, self.layer)]
        )
        group_of = np.array([name.partition("/")[0] for name in index])
        classes = [
            self._binary(x, np.array(golds) == name, group_of, dev_x, dev_golds == name) for name in labels
        ]
        return learned | {"classes": classes}

    def scores(self, parse: Parse, pairs: Sequence[Record], frames: Sequence[Record] = ()) -> np.ndarray:
        learned = self.learned
        rows = [implicit_features(parse, pair, learned["lexicon"], learned["groups"]) for pair in pairs]
        x = matrix(rows, learned["index"])
        if "classes" not in learned:
            return softmax(x @ learned["weights"] + learned["bias"])
        chances = np.stack([_sum_rule(fused, x) for fused in learned["classes"]], axis=1)
        return chances / chances.sum(axis=1, keepdims=True)

    def _rows(self, examples: Sequence[Labelled], lexicon: Lexicon) -> list[Features]:
        return [
            implicit_features(parse, pair, lexicon, self.groups)
            for parse, record in examples
            for pair in labelled_pairs(record, self.layer)
        ]

    def _binary(
        self, x: Any, is_positive: np.ndarray, group_of: np.ndarray, dev_x: Any, dev_positive: np.ndarray
    ) -> dict[str, Any]:
        """One class against the rest: its groups, their columns, and one classifier for each part."""
        parts = partitions(is_positive) if self.partition else [np.arange(len(is_positive))]

        @cache
        def fit(groups: Groups) -> dict[str, Any]:
            columns = np.flatnonzero(np.isin(group_of, groups))
            narrow = x[:, columns]
            fitted = [fit_weights(narrow[part], is_positive[part], self.c, l1=True) for part in parts]
            weights = np.stack([weights[:, 1] for weights, _ in fitted], axis=1)
            used, bias = weights.any(axis=1), np.array([bias[1] for _, bias in fitted])
            return {"groups": list(groups), "columns": columns[used], "weights": weights[used], "bias": bias}

        def dev_f1(groups: Groups) -> float:
            found = _sum_rule(fit(groups), dev_x) > 0.5
            return Counts((found & dev_positive).sum(), found.sum(), dev_positive.sum()).f1

        usable = tuple(group for group in self.groups if group in group_of)
        return fit(select_forward(usable, dev_f1) if self.select else usable)


def partitions(is_positive: np.ndarray) -> list[np.ndarray]:
    """The negatives in parts about as large as the positives, each part with all the positives."""
    positives = np.flatnonzero(is_positive)
    negatives = np.random.default_rng(0).permutation(np.flatnonzero(~is_positive))
    count = max(1, round(len(negatives) / len(positives)))
    return [np.r_[positives, part] for part in np.array_split(negatives, count)]


def select_forward(candidates: Groups, score: Callable[[Groups], float]) -> Groups:
    """Start from the best group, and add the best other one for as long as the score rises."""
    chosen: Groups = ()
    while rest := [(*chosen, group) for group in candidates if group not in chosen]:
        best = max(rest, key=score)
        if chosen and score(best) <= score(chosen):
            break
        chosen = best
    return chosen


def _sum_rule(fused: dict[str, Any], x: Any) -> np.ndarray:
    margins = x[:, fused["columns"]] @ fused["weights"] + fused["bias"]
    return np.exp(-np.logaddexp(0, -margins)).mean(axis=1)


def _index(rows: Sequence[Features]) -> Index:
    """Production rules need several occurrences, in either argument."""
    rules = Counter(
        name.partition(":")[2] for row in rows for name in row if name.startswith(_IN_ONE_ARGUMENT)
    )
    kept = [
        name
        for name in feature_index(rows)
        if not name.startswith("productions/") or rules[name.partition(":")[2]] >= _MIN_RULE_COUNT
    ]
    if not kept:
        raise ValueError("The training data is too small: no production rule occurs often enough.")
    return {name: column for column, name in enumerate(kept)}
