"""The compound paper's baseline: a decision tree on tags, lengths and relation words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from spacy.util import registry

from ..results.record import Record
from ..text.connectives import table
from .maxent import Features, feature_index, matrix
from .method import RelationMethod, distinct_labels, labelled_pairs
from .parse import Labelled, Parse

_LEAF = -1


@registry.architectures("spacy_discourse.DecisionTree.v1")
@dataclass
class DecisionTree(RelationMethod):
    """It splits by information gain, as C5.0 does. A larger `pruning` cuts more of it away."""

    component = "compound_relation"
    layer = "compound_relations"

    pruning: float = 0.0006

    def learn(
        self, train: Sequence[Labelled], dev: Sequence[Labelled], corpora: Path | None
    ) -> dict[str, Any]:
        from sklearn.tree import DecisionTreeClassifier

        pairs = [(parse, pair) for parse, record in train for pair in labelled_pairs(record, self.layer)]
        rows, golds = [_features(*pair) for pair in pairs], [pair["label"] for _, pair in pairs]
        labels, index = distinct_labels(golds, "compound relations"), feature_index(rows)
        classifier = DecisionTreeClassifier(criterion="entropy", ccp_alpha=self.pruning, random_state=0)
        tree = classifier.fit(matrix(rows, index), golds).tree_
        return {
            "labels": labels,
            "features": list(index),
            "children": np.stack([tree.children_left, tree.children_right], axis=1),
            "asked": tree.feature.copy(),
            "thresholds": tree.threshold.copy(),
            "shares": tree.value[:, 0].copy(),
        }

    def scores(self, parse: Parse, pairs: Sequence[Record], frames: Sequence[Record] = ()) -> np.ndarray:
        return self.learned["shares"][[self._leaf(_features(parse, pair)) for pair in pairs]]

    def _leaf(self, row: Features) -> int:
        tree, node = self.learned, 0
        while tree["children"][node, 0] != _LEAF:
            value = row.get(tree["features"][tree["asked"][node]], 0)
            node = tree["children"][node, int(value > tree["thresholds"][node])]
        return node


def _features(parse: Parse, pair: Record) -> Features:
    counts: Counter[str] = Counter()
    for side in "arg1", "arg2":
        words = parse.within(pair[side])
        counts[f"{side} length"] = len(words)
        counts.update(f"{side} tag {word.tag}" for word in words)
        counts.update(f"{side} word {word.text}" for word in words if word.text in table("zh"))
    return counts
