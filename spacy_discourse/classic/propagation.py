"""The event paper's rival to the integer program: rules that spread out from the pairs it is sure of."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..results.ordering import AFTER, BEFORE, OVERLAP, RELATIONS
from .global_order import INVERSE, Pair

TRUSTED_ABOVE = 0.9


def propagate(
    chances: np.ndarray, same: Sequence[Pair], preferred: Sequence[Mapping[Pair, str]]
) -> np.ndarray:
    """Indices into RELATIONS for the pairs i < j. Trusted pairs never change, so they may contradict."""
    labels = chances.argmax(axis=2)
    known = np.eye(len(labels), dtype=bool)
    np.fill_diagonal(labels, OVERLAP)

    def settle(i: int, j: int, label: int) -> None:
        if not known[i, j]:
            labels[i, j], labels[j, i] = label, INVERSE[label]
            known[i, j] = known[j, i] = True

    for i, j in np.argwhere(np.triu(chances.max(axis=2) > TRUSTED_ABOVE, 1)).tolist():
        settle(i, j, labels[i, j])
    for i, j in same:
        settle(i, j, OVERLAP)
    for tier in preferred:
        for (i, j), relation in tier.items():
            settle(i, j, RELATIONS.index(relation))
    settled = 0
    while settled < (settled := known.sum()):
        for a, b in [*same, *((j, i) for i, j in same)]:
            for third in np.flatnonzero(known[a]).tolist():
                settle(b, third, labels[a, third])
        before = known & (labels == BEFORE)
        for i, j in np.argwhere(before @ before).tolist():
            settle(j, i, AFTER)
    return labels
