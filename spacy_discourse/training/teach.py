"""The second half of distillation: a teacher's decisions on raw text, as records to train on."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from ..models.float_encoder import FloatEncoder
from ..models.pieces import PieceTokenizer
from ..models.reading import read_record
from ..models.tasks import TASKS
from ..models.tasks.structure import StructureTask
from ..models.vectors import Vectors
from ..results.record import Record
from .torch_encoder import TorchEncoder

_BATCH = 32


@torch.no_grad()
def decide(teacher: FloatEncoder, heads: Path, records: Sequence[Record]) -> Iterator[Record]:
    encoder, tokenizer = TorchEncoder(teacher).eval(), PieceTokenizer(teacher.tokenizer)
    structure = StructureTask.from_bytes((heads / "structure.npz").read_bytes())
    tasks = [task.from_bytes((heads / f"{name}.npz").read_bytes()) for name, task in TASKS.items()]
    for start in range(0, len(records), _BATCH):
        batch = records[start : start + _BATCH]
        readings = [read_record(record, tokenizer) for record in batch]
        ids = [reading.pieces.ids for reading in readings]
        vectors = np.split(encoder(ids).cpu().numpy(), np.cumsum([len(text) for text in ids]))
        for record, reading, pieces in zip(batch, readings, vectors, strict=False):
            reading.vectors = Vectors(pieces)
            structure.with_tree(reading)
            yield record | {layer: found for task in tasks for layer, found in task.predict(reading).items()}
