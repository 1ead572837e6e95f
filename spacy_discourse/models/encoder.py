"""Running the int8 encoder."""

import multiprocessing
import os
from typing import Any

import numpy as np

from .pieces import EncoderShape


class OnnxEncoder:
    def __init__(self, graph: bytes, shape: EncoderShape) -> None:
        self.graph, self.shape = graph, shape
        # By process: a session's threads do not survive a fork, and closing it there would wait for them.
        self._sessions: dict[int, Any] = {}

    def __call__(self, ids: np.ndarray) -> np.ndarray:
        """One vector per piece. Windows run one by one, or int8 scales would depend on the batch."""
        vectors, done = np.empty((len(ids), self.shape.width), dtype="float32"), 0
        for window in self.shape.windows(ids):
            kept = self._session().run(None, {"ids": window.ids[None]})[0][0, window.keep]
            vectors[done : done + len(kept)] = kept
            done += len(kept)
        return vectors

    def _session(self) -> Any:
        if os.getpid() not in self._sessions:
            import onnxruntime

            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = _thread_count()
            # Higher levels fuse Add and LayerNormalization into a kernel that is five times slower.
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
            session = onnxruntime.InferenceSession(self.graph, options, providers=["CPUExecutionProvider"])
            self._sessions[os.getpid()] = session
        return self._sessions[os.getpid()]


def _thread_count() -> int:
    """A worker process takes one core, and any other the cores that it is given."""
    if multiprocessing.parent_process():
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
