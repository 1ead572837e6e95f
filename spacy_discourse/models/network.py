"""The Thinc architecture of every head: two pooled sides and hashed features meet in a hidden layer."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from thinc.api import Model, Ops

from .items import Items
from .vectors import Vectors

# Vectors leave the encoder with unit variance. Scaled down, they tolerate the heads' high learning rate.
_INPUT_SCALE = 0.25
# Feature vectors start at zero and are seldom seen. Scaled up, they learn in time.
_FEATURE_SCALE = 4.0
# Up to this many rows, BLAS takes longer to pack a matrix than to multiply it by each row in turn.
_FEW_ROWS = 5


def build_network(arrays: Mapping[str, np.ndarray], ops: Ops) -> Model:
    """`E` holds the features' vectors. `left`, `right` and `output` are layers, each with a `W` and a `b`."""
    params = {name: ops.xp.asarray(array.astype("float32")) for name, array in arrays.items()}
    return Model("discourse_head", _forward, params=params, attrs={"dropout_rate": 0.0}, ops=ops)


def _linear(model: Model, name: str, rows: Any) -> tuple[Any, Callable[[Any], Any]]:
    """Thinc's own layer multiplies with BLIS, which on the heads' shapes is two to four times as slow."""
    matrix: Any = model.get_param(f"{name}.W")
    outputs = (rows[:, None] @ matrix.T)[:, 0] if len(rows) <= _FEW_ROWS else rows @ matrix.T
    outputs += model.get_param(f"{name}.b")

    def backprop(d_outputs: Any) -> Any:
        model.inc_grad(f"{name}.W", d_outputs.T @ rows)
        model.inc_grad(f"{name}.b", d_outputs.sum(axis=0))
        return d_outputs @ matrix

    return outputs, backprop


def _forward(
    model: Model, inputs: tuple[Vectors, Items], is_train: bool
) -> tuple[Any, Callable[[Any], None]]:
    ops: Any = model.ops
    xp = ops.xp
    vectors, items = inputs
    table: Any = model.get_param("E")
    left_rows, right_rows = xp.asarray(items.left), xp.asarray(items.right)
    pairs = xp.asarray(items.pairs.T, order="C")
    left_index, right_index = pairs[0], pairs[1]
    features = xp.asarray(items.features.T % len(table), order="C")
    left, backprop_left = _linear(model, "left", vectors.pool(left_rows))
    right, backprop_right = _linear(model, "right", vectors.pool(right_rows))
    a, b = (left * _INPUT_SCALE).take(left_index, axis=0), (right * _INPUT_SCALE).take(right_index, axis=0)
    summed = a + b + table.take(features, axis=0).sum(axis=0) * _FEATURE_SCALE
    hidden = xp.concatenate([xp.maximum(summed, 0), a * b], 1)
    if is_train:
        kept = ops.get_dropout_mask(hidden.shape, model.attrs["dropout_rate"])
        hidden *= kept
    scores, backprop_output = _linear(model, "output", hidden)

    def backprop(d_scores: Any) -> None:
        d_summed, d_product = xp.hsplit(backprop_output(d_scores) * kept, 2)
        d_summed = ops.as_contig(d_summed * (summed > 0))
        d_table = xp.zeros_like(table)
        for column in features:
            ops.scatter_add(d_table, column, d_summed)
        model.inc_grad("E", d_table * _FEATURE_SCALE)
        for side, index, other, rows, backprop_side in (
            (left, left_index, b, left_rows, backprop_left),
            (right, right_index, a, right_rows, backprop_right),
        ):
            d_side = xp.zeros_like(side)
            ops.scatter_add(d_side, index, d_summed + d_product * other)
            vectors.add_gradient(rows, backprop_side(d_side * _INPUT_SCALE))

    return scores, backprop
