"""What an encoder's matrices are given to multiply, on real text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ..models.float_encoder import FloatEncoder
from ..models.graph import build_graph
from ..models.pieces import PieceTokenizer
from ..results.record import Record
from ..text.normalize import normalize


def normalized_texts(records: Sequence[Record], most: int | None = None) -> Iterator[str]:
    """As the encoder gets them: all the texts, or at `most` this many, evenly spread."""
    step = len(records) // most + 1 if most else 1
    return (normalize(record["text"], record["lang"]).text for record in records[::step])


def mean_over_inputs(
    encoder: FloatEncoder, texts: Iterable[str], summed: Callable[[np.ndarray], Any], ending: str = ""
) -> dict[str, np.ndarray]:
    """By each linear layer whose name has this `ending`: what `summed` makes of its input rows, per row."""
    import onnx
    import onnxruntime

    model = onnx.load_from_string(build_graph(encoder, int8=False))
    sources = {
        node.input[1].removesuffix(".weight"): node.input[0]
        for node in model.graph.node
        if node.op_type == "MatMul" and node.input[1].endswith(f"{ending}.weight")
    }
    model.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, set(sources.values())))
    session = onnxruntime.InferenceSession(model.SerializeToString())
    tokenizer, rows = PieceTokenizer(encoder.tokenizer), 0
    totals: dict[str, Any] = dict.fromkeys(sources, 0)
    for window in (window for text in texts for window in encoder.shape.windows(tokenizer(text).ids)):
        rows += len(window.ids)
        for name, inputs in zip(
            sources, session.run(list(sources.values()), {"ids": window.ids[None]}), strict=True
        ):
            totals[name] += summed(inputs[0])
    return {name: total / rows for name, total in totals.items()}
