"""The Thinc architecture of every head: two pooled sides and hashed features meet in a hidden layer."""

from collections.abc import Callable
from typing import Any

from thinc.api import Dropout, Linear, Model, NumpyOps, Ops

from .items import Items
from .vectors import Vectors

# Vectors leave the encoder with unit variance. Scaled down, they tolerate the heads' high learning rate.
_INPUT_SCALE = 0.25
# Feature vectors start at zero and are seldom seen. Scaled up, they learn in time.
_FEATURE_SCALE = 4.0
# Up to this many rows, BLAS takes longer to pack a matrix than to multiply it by each row in turn.
_FEW_ROWS = 5


class HeadOps(NumpyOps):
    """NumPy's matrix product, which on the heads' shapes is two to four times as fast as BLIS's."""

    def gemm(self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        x, y = x.T if trans1 else x, y.T if trans2 else y
        if out is None and len(x) <= _FEW_ROWS:
            return (x[:, None] @ y)[:, 0]
        return self.xp.matmul(x, y, out=out)


def build_network(left: int, right: int, hidden: int, outputs: int, ops: Ops) -> Model:
    """`left` and `right` are the widths of the sides' rows. The caller sets the parameters."""
    layers: list[Model] = [
        Linear(hidden, left),
        Linear(hidden, right),
        Linear(outputs, 2 * hidden),
        Dropout(0.0),
    ]
    model: Model = Model("discourse_head", _forward, layers=layers, params={"E": None})
    for node in model.walk():
        node.ops = ops
    return model


def parameters(model: Model) -> dict[str, tuple[Model, str]]:
    """Each array's name in a weights file, and where it lives."""
    linears = dict(zip(("left", "right", "output"), model.layers, strict=False))
    return {"E": (model, "E")} | {
        f"{name}.{p}": (linear, p) for name, linear in linears.items() for p in "Wb"
    }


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
    left, backprop_left = model.layers[0](vectors.pool(left_rows), is_train)
    right, backprop_right = model.layers[1](vectors.pool(right_rows), is_train)
    a, b = (left * _INPUT_SCALE).take(left_index, axis=0), (right * _INPUT_SCALE).take(right_index, axis=0)
    summed = a + b + table.take(features, axis=0).sum(axis=0) * _FEATURE_SCALE
    hidden, backprop_dropout = model.layers[3](xp.concatenate([xp.maximum(summed, 0), a * b], 1), is_train)
    scores, backprop_output = model.layers[2](hidden, is_train)

    def backprop(d_scores: Any) -> None:
        d_summed, d_product = xp.hsplit(backprop_dropout(backprop_output(d_scores)), 2)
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
