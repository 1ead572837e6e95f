"""Maximum entropy over named features. scikit-learn fits it, and arrays alone run it."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

import numpy as np

Features = Mapping[str, float]
Index = dict[str, int]


class MaxEnt(TypedDict):
    """`weights` has a row for each feature of `index`, and a column for each label."""

    index: Index
    labels: list[str]
    weights: np.ndarray
    bias: np.ndarray


def present(**values: object) -> dict[str, float]:
    """One binary feature for each name and its value."""
    return {f"{name}={value}": 1.0 for name, value in values.items()}


def feature_index(rows: Iterable[Features], min_count: int = 1) -> Index:
    counts = Counter(name for row in rows for name in row)
    return {name: column for column, name in enumerate(sorted(n for n in counts if counts[n] >= min_count))}


def matrix(rows: Sequence[Features], index: Index) -> Any:
    """A sparse matrix. Features that the index lacks are dropped."""
    from scipy.sparse import csr_matrix

    columns = np.array([index.get(name, -1) for row in rows for name in row], dtype=np.int32)
    values = np.array([value for row in rows for value in row.values()], dtype=np.float64)
    owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    known = columns >= 0
    return csr_matrix((values[known], (owners[known], columns[known])), shape=(len(rows), len(index)))


def fit_weights(
    x: Any, y: Sequence[str] | np.ndarray, c: float, l1: bool = False, balanced: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Weights and biases with a column for each label, in sorted order. `c` is 1 / regularisation."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    is_binary = len(set(y)) == 2
    solver = "liblinear" if is_binary else "saga" if l1 else "lbfgs"
    weighting = "balanced" if balanced else None
    model = LogisticRegression(C=c, l1_ratio=float(l1), solver=solver, class_weight=weighting, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(x, y)
    weights, bias = model.coef_.T, model.intercept_
    if is_binary:
        weights, bias = np.hstack([np.zeros_like(weights), weights]), np.r_[0.0, bias]
    return weights.astype(np.float32), bias.astype(np.float32)


def fit_maxent(
    rows: Sequence[Features], labels: Sequence[str], c: float, min_count: int = 1, balanced: bool = False
) -> MaxEnt:
    index = feature_index(rows, min_count)
    weights, bias = fit_weights(matrix(rows, index), labels, c, balanced=balanced)
    return {"index": index, "labels": sorted(set(labels)), "weights": weights, "bias": bias}


def softmax(scores: np.ndarray) -> np.ndarray:
    exps = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return exps / exps.sum(axis=-1, keepdims=True)


def probabilities(model: MaxEnt, rows: Sequence[Features]) -> np.ndarray:
    return softmax(matrix(rows, model["index"]) @ model["weights"] + model["bias"])


def chance_of(label: str, model: MaxEnt, rows: Sequence[Features]) -> np.ndarray:
    return probabilities(model, rows)[:, model["labels"].index(label)]
