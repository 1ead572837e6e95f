"""A faster encoder from a slower one: it drops the inner units that the others can stand in for."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..models.float_encoder import FloatEncoder
from ..models.graph import build_graph
from ..models.pieces import PieceTokenizer

_RIDGE = 0.001


def slimmed(encoder: FloatEncoder, texts: Iterable[str], units: int, heads: int) -> FloatEncoder:
    """Each layer keeps this many feed-forward units and attention heads, chosen on the texts."""
    arrays, shape = dict(encoder.arrays), encoder.shape
    moments = iter(_moments(encoder, texts))
    for layer in (f"encoder.layer.{depth}" for depth in range(shape.layers)):
        projections = [f"attention.self.{part}" for part in ("query", "key", "value")]
        for sources, target, groups, kept_groups in (
            (projections, "attention.output.dense", shape.attention_heads, heads),
            (["intermediate.dense"], "output.dense", len(arrays[f"{layer}.intermediate.dense.bias"]), units),
        ):
            weight, bias = f"{layer}.{target}.weight", f"{layer}.{target}.bias"
            matrix = np.column_stack([arrays[weight], arrays[bias]])
            kept, matrix = drop_inputs(matrix, next(moments), groups, kept_groups)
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


def _moments(encoder: FloatEncoder, texts: Iterable[str]) -> list[np.ndarray]:
    """For each layer's attention and then its units, the outputs' sums of products, with a constant last."""
    import onnx
    import onnxruntime

    model = onnx.load_from_string(build_graph(encoder))
    names = [node.output[0] for node in model.graph.node if node.op_type in ("MultiHeadAttention", "Gelu")]
    model.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, names))
    session, tokenizer = (
        onnxruntime.InferenceSession(model.SerializeToString()),
        PieceTokenizer(encoder.tokenizer),
    )
    windows = [window for text in texts for window in encoder.shape.windows(tokenizer(text).ids)]
    outputs = [session.run(names, {"ids": window.ids[None]}) for window in windows]
    stacks = (
        np.pad(np.hstack(parts)[0], ((0, 0), (0, 1)), constant_values=1)
        for parts in zip(*outputs, strict=True)
    )
    return [(rows.T @ rows).astype("float64") for rows in stacks]
