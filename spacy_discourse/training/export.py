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
from ..models.tasks import TASKS, Task
from ..models.tasks.frames import FrameTask
from ..results.record import Record
from .activations import mean_over_inputs, normalized_texts
from .lessons import ALL_TASKS, Exam, examine, prepare
from .torch_encoder import TorchEncoder
from .trainer import encode

_TEMPERATURES = np.geomspace(0.5, 4, 43)
_TEXTS_FOR_MEANS = 40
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
    exams = {}
    for lang in tasks[FrameTask.name].trained_on:
        texts = prepare([record for record in dev if record.get("lang", "zh") == lang], tokenizer)
        exams[lang] = list(examine(tasks, texts, lambda ids: encode(running, ids)))
    output.mkdir(parents=True, exist_ok=True)
    for stale in output.glob("*.*.npz"):
        stale.unlink()
    for name, task in tasks.items():
        # With far fewer labels English is overfitted, so a component's copy for it has its own temperatures.
        apart = {"en"} & exams.keys() & set(task.languages) if name in TASKS else set()
        rest = (exam for lang in exams.keys() - apart for exam in exams[lang])
        (output / f"{name}.npz").write_bytes(calibrated(task, rest).to_bytes())
        for lang in apart:
            (output / f"{name}.{lang}.npz").write_bytes(calibrated(task, exams[lang]).to_bytes())
    for name in ("adapters.npz", "base.json", "means.npz", "encoder.onnx", "tokenizer.json"):
        (output / name).unlink(missing_ok=True)
    shutil.copy(trained / "shape.json", output)
    if (trained / "adapters.npz").exists():
        halves = {key: array.astype("float16") for key, array in np.load(trained / "adapters.npz").items()}
        np.savez(output / "adapters.npz", allow_pickle=False, **halves)
        shutil.copy(trained / "base.json", output)
        sample = (text[:400] for text in normalized_texts(dev, _TEXTS_FOR_MEANS))
        means = mean_over_inputs(encoder, sample, lambda rows: rows.sum(axis=0))
        np.savez_compressed(output / "means.npz", allow_pickle=False, **means)
    else:
        (output / "encoder.onnx").write_bytes(build_graph(encoder))
        shutil.copy(trained / "tokenizer.json", output)


def calibrated(task: Task, exams: Iterable[Exam]) -> Task:
    """A copy in half precision, whose probabilities fit the exams."""
    marked = defaultdict(list)
    for exam in exams:
        if exam.task == task.name and exam.output != CHOICE:
            marked[exam.head, exam.output].append((exam.scores, exam.right))
    heads = {}
    for name, head in task.heads.items():
        arrays = {key: array.copy() for key, array in head.arrays().items()}
        for output, columns in head.columns.items():
            temperature = best_temperature(marked[name, output])
            arrays["output.W"][columns] /= temperature
            arrays["output.b"][columns] /= temperature
            if (task.name, name, output) in _ENRICHED_IN_TRAINING:
                arrays["output.b"][columns] += best_shift(marked[name, output], temperature)
        heads[name] = Head(head.labels, {key: array.astype("float16") for key, array in arrays.items()})
    return type(task)(heads, task.counts, task.trained_on)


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
