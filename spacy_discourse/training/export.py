"""From what the trainer saved to the weights that the components load: calibrated, and small."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from thinc.api import get_current_ops

from ..models.float_encoder import FloatEncoder
from ..models.graph import build_graph
from ..models.head import Head, softmax
from ..models.items import CHOICE
from ..models.pieces import PieceTokenizer
from ..models.tasks.frames import FrameTask
from ..results.record import Record
from .lessons import ALL_TASKS, examine, prepare
from .torch_encoder import TorchEncoder
from .trainer import encode

_TEMPERATURES = np.geomspace(0.5, 4, 43)
# Mined and written passages make rare labels common. For these outputs, dev's shares are restored.
_ENRICHED_IN_TRAINING = {("missing_topic", "gap", "source")}


def export(trained: Path, train: Iterable[Record], dev: Sequence[Record], output: Path) -> None:
    """A model trained through adapters is stored as them, and any other as an int8 graph."""
    encoder = FloatEncoder.load(trained)
    tasks = {
        n: task.from_bytes((trained / f"{n}.npz").read_bytes(), get_current_ops())
        for n, task in ALL_TASKS.items()
    }
    running, tokenizer = TorchEncoder(encoder).freeze(), PieceTokenizer(encoder.tokenizer)
    with_frames = prepare([record for record in train if record.get("frames")], tokenizer)
    tasks[FrameTask.name].count(text.lessons[FrameTask.name] for text in with_frames)
    dev = [record for record in dev if record.get("lang", "zh") in tasks[FrameTask.name].trained_on]
    exams = defaultdict(list)
    for exam in examine(tasks, prepare(dev, tokenizer), lambda ids: encode(running, ids)):
        if exam.output != CHOICE:
            exams[exam.task, exam.head, exam.output].append((exam.scores, exam.right))
    output.mkdir(parents=True, exist_ok=True)
    for task_name, task in tasks.items():
        for name, head in task.heads.items():
            arrays = head.arrays()
            for out, columns in head.columns.items():
                temperature = best_temperature(exams[task_name, name, out])
                arrays["output.W"][columns] /= temperature
                arrays["output.b"][columns] /= temperature
                if (task_name, name, out) in _ENRICHED_IN_TRAINING:
                    arrays["output.b"][columns] += best_shift(exams[task_name, name, out], temperature)
            task.heads[name] = Head(
                head.labels, {key: array.astype("float16") for key, array in arrays.items()}
            )
        (output / f"{task_name}.npz").write_bytes(task.to_bytes())
    for stale in ("adapters.npz", "base.json", "encoder.onnx", "tokenizer.json"):
        (output / stale).unlink(missing_ok=True)
    shutil.copy(trained / "shape.json", output)
    if (trained / "adapters.npz").exists():
        halves = {key: array.astype("float16") for key, array in np.load(trained / "adapters.npz").items()}
        np.savez(output / "adapters.npz", allow_pickle=False, **halves)
        shutil.copy(trained / "base.json", output)
    else:
        (output / "encoder.onnx").write_bytes(build_graph(encoder))
        shutil.copy(trained / "tokenizer.json", output)


def best_temperature(exams: Sequence[tuple[np.ndarray, np.ndarray]]) -> float:
    """What to divide the scores by for the least cross-entropy."""
    if not exams:
        return 1.0
    scores, right = map(np.concatenate, zip(*exams, strict=True))
    rows = np.arange(len(right))
    return float(max(_TEMPERATURES, key=lambda t: np.log(softmax(scores / t)[rows, right] + 1e-9).sum()))


def best_shift(exams: Sequence[tuple[np.ndarray, np.ndarray]], temperature: float) -> np.ndarray | float:
    """What to add to each label's score, so that it is expected about as often as it occurs."""
    if not exams:
        return 0.0
    scores, right = map(np.concatenate, zip(*exams, strict=True))
    shift, seen = np.zeros(scores.shape[1]), np.bincount(right, minlength=scores.shape[1])
    for _ in range(20):
        shift += np.log((seen + 1) / (softmax(scores / temperature + shift).sum(axis=0) + 1))
    return shift
