"""A faster encoder from a slower one: it drops the inner units that the others can stand in for."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..models.float_encoder import FloatEncoder
from .activations import mean_over_inputs

_RIDGE = 0.001


def slimmed(encoder: FloatEncoder, texts: Iterable[str], units: int, heads: int) -> FloatEncoder:
    """Each layer keeps this many feed-forward units and attention heads, chosen on the texts."""
    arrays, shape = dict(encoder.arrays), encoder.shape
    moments = mean_over_inputs(encoder, texts, _products, "output.dense")
    for layer in (f"encoder.layer.{depth}" for depth in range(shape.layers)):
        projections = [f"attention.self.{part}" for part in ("query", "key", "value")]
        for sources, target, groups, kept_groups in (
            (projections, "attention.output.dense", shape.attention_heads, heads),
            (["intermediate.dense"], "output.dense", len(arrays[f"{layer}.intermediate.dense.bias"]), units),
        ):
            weight, bias = f"{layer}.{target}.weight", f"{layer}.{target}.bias"
            matrix = np.column_stack([arrays[weight], arrays[bias]])
            kept, matrix = drop_inputs(matrix, moments[f"{layer}.{target}"], groups, kept_groups)
            arrays[weight], arrays[bias] = matrix[:, kept], matrix[:, -1]
            for name in (f"{layer}.{source}.{part}" for source in sources for part in ("weight", "bias")):
                arrays[name] = arrays[name][kept]
    arrays = {name: np.ascontiguousarray(array, dtype="float32") for name, array in arrays.items()}
    return replace(
        encoder, arrays=arrays, shape=replace(shape, attention_heads=min(heads, shape.attention_heads))
    )


def drop_inputs(
    matrix: np.ndarray, moments: np.ndarray, groups: int, keep: int
) -> tuple[np.ndarray, np.ndarray]:
    """The inputs to keep, and the matrix refitted to them by least squares (Hassibi and Stork, 1993).

    Inputs go in equal `groups`, the cheapest first. The last column is the bias, which stays.
    """
    inverse = np.linalg.inv(moments + _RIDGE * moments.diagonal().mean() * np.eye(len(moments)))
    matrix, left = matrix.astype("float64"), np.arange(len(moments) - 1).reshape(groups, -1)
    while len(left) > keep:
        blocks = np.linalg.inv(inverse[left[:, :, None], left[:, None]])
        weights = matrix.T[left]
        cheapest = (blocks @ weights * weights).sum(axis=(1, 2)).argmin()
        dropped, left = left[cheapest], np.delete(left, cheapest, axis=0)
        stand_ins = blocks[cheapest] @ inverse[dropped]
        matrix -= matrix[:, dropped] @ stand_ins
        inverse -= inverse[:, dropped] @ stand_ins
    return left.ravel(), matrix


def _products(rows: np.ndarray) -> np.ndarray:
    """With a constant last, for the bias."""
    padded = np.pad(rows, ((0, 0), (0, 1)), constant_values=1)
    return padded.T @ padded
