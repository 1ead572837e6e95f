"""The encoder as an int8 ONNX graph of fused operators, written straight from its float weights."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .float_encoder import POSITIONS, WORDS, FloatEncoder

# Seven bits: with eight, sums saturate on processors without VNNI and answers would differ between machines.
_MATRIX_LEVELS = 63
_WORD_LEVELS = 127
_RUNTIME = "com.microsoft"

# Each linear layer's mean input, by its name.
Means = Mapping[str, np.ndarray]


def quantize(matrix: np.ndarray, levels: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers, and a scale for each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8) / levels
    return np.rint(matrix / scales[:, None]).astype("int8"), scales.astype("float32")


def build_graph(encoder: FloatEncoder, int8: bool = True, means: Means | None = None) -> bytes:
    """The graph takes one window's `ids`, shape (1, pieces), and gives its `vectors`.

    With `means`, it is about a seventh slower and rounds far less, which matters in a deep encoder.
    """
    from onnx import TensorProto, helper

    graph = _Builder(encoder, int8, means or {})
    hidden = graph.embed("ids")
    for layer in range(encoder.shape.layers):
        hidden = graph.layer(hidden, f"encoder.layer.{layer}")
    graph.nodes[-1].output[0] = "vectors"
    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "pieces"])]
    outputs = [
        helper.make_tensor_value_info("vectors", TensorProto.FLOAT, [1, "pieces", encoder.shape.width])
    ]
    body = helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    return helper.make_model(body, opset_imports=opsets, ir_version=8).SerializeToString()


def read_graph(graph: bytes) -> dict[str, np.ndarray]:
    """The float weights that an int8 graph stands for."""
    from onnx import load_from_string, numpy_helper

    stored = {
        tensor.name: numpy_helper.to_array(tensor) for tensor in load_from_string(graph).graph.initializer
    }
    arrays = {}
    for name, array in stored.items():
        if f"{name}:scale" in stored:
            arrays[name] = (array if name == WORDS else array.T) * stored[f"{name}:scale"].reshape(-1, 1)
        elif ":" not in name:
            arrays[name] = array.copy()
    return arrays


class _Builder:
    def __init__(self, encoder: FloatEncoder, int8: bool, means: Means) -> None:
        self.arrays, self.shape, self.int8 = encoder.arrays, encoder.shape, int8
        self.means = means
        self.nodes: list[Any] = []
        self._evened: dict[str, tuple[str, str]] = {}
        self.constants: list[Any] = []

    def constant(self, name: str, array: np.ndarray | None = None) -> str:
        from onnx import numpy_helper

        self.constants.append(numpy_helper.from_array(self.arrays[name] if array is None else array, name))
        return name

    def node(self, operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        from onnx import helper

        output = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def embed(self, ids: str) -> str:
        numbers, scales = quantize(self.arrays[WORDS], _WORD_LEVELS)
        words = self.node("Cast", self.node("Gather", self.constant(WORDS, numbers), ids), to=1)
        words = self.node(
            "Mul", words, self.node("Gather", self.constant(f"{WORDS}:scale", scales[:, None]), ids)
        )
        zero = self.constant(":zero", np.zeros(1, dtype="int64"))
        positions = self.node("Slice", self.constant(POSITIONS), zero, self.node("Shape", ids, start=1), zero)
        norm = (self.constant(f"embeddings.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.node(
            "LayerNormalization", self.node("Add", words, positions), *norm, epsilon=self.shape.epsilon
        )

    def linear(self, source: str, name: str) -> str:
        if not self.int8:
            matrix = self.constant(f"{name}.weight", self.arrays[f"{name}.weight"].T)
            return self.node("Add", self.node("MatMul", source, matrix), self.constant(f"{name}.bias"))
        numbers, scales = quantize(self.arrays[f"{name}.weight"], _MATRIX_LEVELS)
        matrix = self.constant(f"{name}.weight", np.ascontiguousarray(numbers.T))
        scale, bias = self.constant(f"{name}.weight:scale", scales), self.constant(f"{name}.bias")
        if name not in self.means:
            return self.node("DynamicQuantizeMatMul", source, matrix, scale, "", bias, domain=_RUNTIME)
        evened, sizes = self.evened(source, name)
        product = self.node("DynamicQuantizeMatMul", evened, matrix, scale, domain=_RUNTIME)
        # Summed in double precision, so that every machine builds the same graph.
        of_mean = self.arrays[f"{name}.weight"] @ self.means[name].astype("float64")
        bias = self.node("Add", bias, self.constant(f"{name}:of_mean", of_mean.astype("float32")))
        return self.node("Add", self.node("Mul", product, sizes), bias)

    def evened(self, source: str, name: str) -> tuple[str, str]:
        """Rows less their mean and divided by their sizes, so that outliers do not take up all the levels."""
        if source not in self._evened:
            centred = self.node("Sub", source, self.constant(f"{name}:mean", self.means[name]))
            sizes = self.node("ReduceMax", self.node("Abs", centred), axes=[-1])
            self._evened[source] = self.node("Div", centred, sizes), sizes
        return self._evened[source]

    def add_and_norm(self, source: str, skip: str, name: str) -> str:
        norm = (self.constant(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        summed = self.node("Add", self.linear(source, f"{name}.dense"), skip)
        return self.node("LayerNormalization", summed, *norm, epsilon=self.shape.epsilon)

    def layer(self, hidden: str, name: str) -> str:
        projections = [
            self.linear(hidden, f"{name}.attention.self.{part}") for part in ("query", "key", "value")
        ]
        attended = self.node(
            "MultiHeadAttention", *projections, domain=_RUNTIME, num_heads=self.shape.attention_heads
        )
        hidden = self.add_and_norm(attended, hidden, f"{name}.attention.output")
        expanded = self.node("Gelu", self.linear(hidden, f"{name}.intermediate.dense"), domain=_RUNTIME)
        return self.add_and_norm(expanded, hidden, f"{name}.output")
