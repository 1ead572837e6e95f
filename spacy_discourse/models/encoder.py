"""Running the encoder: in int8 on the processor, or in float on a GPU."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from thinc.api import get_current_ops

from .float_encoder import FloatEncoder
from .graph import build_graph, read_graph
from .pieces import EncoderShape, Window
from .threads import side_by_side

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


def chosen_gpu() -> int | None:
    """The device that `spacy.prefer_gpu()` chose, if ONNX Runtime can use one."""
    ops = get_current_ops()
    if ops.name != "cupy":
        return None
    import onnxruntime

    return ops.xp.cuda.Device().id if _CUDA in onnxruntime.get_available_providers() else None


class OnnxEncoder:
    def __init__(self, graph: bytes, shape: EncoderShape, gpu: int | None = None) -> None:
        self.graph = graph if gpu is None else float_graph(graph, shape)
        self.shape, self.gpu = shape, gpu
        # By process: a session does not survive a fork.
        self._sessions: dict[int, Any] = {}

    def __call__(self, ids: np.ndarray) -> np.ndarray:
        """One vector per piece."""
        return self.encode_all([ids])[0]

    def encode_all(self, texts: Sequence[np.ndarray]) -> list[np.ndarray]:
        """Each window runs alone on one thread, so that no answer depends on the batch or the cores."""
        session = self._session()

        def encode(job: tuple[Window, np.ndarray]) -> None:
            window, target = job
            target[:] = session.run(["vectors"], {"ids": window.ids[None]})[0][0, window.keep]

        vectors = [np.empty((len(ids), self.shape.width), dtype="float32") for ids in texts]
        jobs = []
        for ids, unfilled in zip(texts, vectors, strict=True):
            for window in self.shape.windows(ids):
                count = window.keep.stop - window.keep.start
                jobs.append((window, unfilled[:count]))
                unfilled = unfilled[count:]
        side_by_side(encode, jobs, threads=None if self.gpu is None else 1)
        return vectors

    def _session(self) -> Any:
        if os.getpid() not in self._sessions:
            import onnxruntime

            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1
            # Higher levels fuse Add and LayerNormalization into a kernel that is five times slower.
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
            providers = [_CPU] if self.gpu is None else [(_CUDA, {"device_id": self.gpu}), _CPU]
            self._sessions[os.getpid()] = onnxruntime.InferenceSession(self.graph, options, providers)
        return self._sessions[os.getpid()]


def float_graph(graph: bytes, shape: EncoderShape) -> bytes:
    """The int8 graph, dequantised: its matrix products have no CUDA kernels."""
    try:
        import onnx  # noqa: F401
    except ImportError:
        raise ImportError("On a GPU the encoder needs onnx: pip install onnx") from None
    return build_graph(FloatEncoder(shape, "", read_graph(graph)), int8=False)
