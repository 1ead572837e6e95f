"""The first half of distillation: a small encoder learns to reproduce its teachers' vectors on raw text."""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from ..models.float_encoder import FloatEncoder
from ..models.pieces import PieceTokenizer
from ..results.record import Record
from ..text.normalize import normalize
from .torch_encoder import TorchEncoder, warm_then_decay

_CHECKPOINT_EVERY = 1000


class _Batch(NamedTuple):
    lang: str
    ids: list[np.ndarray]
    targets: torch.Tensor


def imitate(
    student: FloatEncoder,
    teachers: Mapping[str, FloatEncoder],
    records: Sequence[Record],
    steps: int,
    batch_size: int,
    rate: float,
    checkpoint: Path,
) -> FloatEncoder:
    """Each language has its teacher. Their vectors are worked out once, and held in half precision."""
    torch.manual_seed(0)
    encoder = TorchEncoder(student, dropout=0.0)
    tokenizer = PieceTokenizer(student.tokenizer)
    batches: list[_Batch] = []
    for lang, teacher in teachers.items():
        texts = [normalize(record["text"], lang).text for record in records if record["lang"] == lang]
        random.Random(0).shuffle(texts)
        batches += _teach(TorchEncoder(teacher), tokenizer, lang, texts[: steps * batch_size], batch_size)
    widths = {lang: teacher.shape.width for lang, teacher in teachers.items()}
    projections = torch.nn.ModuleDict(
        {lang: torch.nn.Linear(student.shape.width, n) for lang, n in widths.items()}
    )
    learner = torch.nn.ModuleList([encoder, projections]).to(encoder.device).train()
    optimizer = torch.optim.AdamW(
        [p for p in learner.parameters() if p.requires_grad], betas=(0.9, 0.98), fused=True
    )
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=encoder.device, weights_only=True)
        learner.load_state_dict(state["learner"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["step"]
    for step in range(done, steps):
        epoch, place = divmod(step, len(batches))
        batch = batches[np.random.default_rng(epoch).permutation(len(batches))[place]]
        loss = torch.nn.functional.mse_loss(
            projections[batch.lang](encoder(batch.ids)), batch.targets.float()
        )
        loss.backward()
        torch.nn.utils.clip_grad_norm_(learner.parameters(), 1.0)
        optimizer.param_groups[0]["lr"] = rate * warm_then_decay(step, steps)
        optimizer.step()
        optimizer.zero_grad()
        if not (step + 1) % _CHECKPOINT_EVERY:
            print(f"step {step + 1} of {steps}: {batch.lang} loss {loss.item():.3f}", flush=True)
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            state = {"learner": learner.state_dict(), "optimizer": optimizer.state_dict(), "step": step + 1}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    checkpoint.unlink(missing_ok=True)
    return encoder.to_float()


@torch.no_grad()
def _teach(
    teacher: TorchEncoder, tokenizer: PieceTokenizer, lang: str, texts: list[str], size: int
) -> Iterator[_Batch]:
    """The two tokenize differently, so a student's piece is taught the mean over its characters."""
    teacher_tokenizer = PieceTokenizer(teacher.source.tokenizer)
    spread = mean = None
    for start in range(0, len(texts), size):
        sides = [
            [cut(text) for text in texts[start : start + size]] for cut in (teacher_tokenizer, tokenizer)
        ]
        sources, owners = (torch.from_numpy(_pieces_of_chars(side)).to(teacher.device) for side in sides)
        by_char = teacher.eval()([pieces.ids for pieces in sides[0]])[sources]
        if mean is None:  # standardised, or a few large dimensions would be all that is learnt
            spread, mean = torch.std_mean(by_char, dim=0)
        ids = [pieces.ids for pieces in sides[1]]
        targets = by_char.new_zeros(sum(map(len, ids)), by_char.shape[1])
        targets.index_add_(0, owners, (by_char - mean) / spread)
        yield _Batch(
            lang, ids, (targets / torch.bincount(owners, minlength=len(targets)).clamp(min=1)[:, None]).half()
        )


def _pieces_of_chars(texts: Sequence[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    offsets = np.cumsum([0, *(len(ids) for ids, _ in texts)])
    return np.concatenate(
        [of_char + offset for (_, of_char), offset in zip(texts, offsets, strict=False)]
    ).astype(np.int64)
