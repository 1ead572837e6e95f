"""A student's second loss: it reproduces its teacher's vectors, which say more than the answers do."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from .teach import VECTOR_STEP, Taught, taught_batches
from .torch_encoder import TorchEncoder

_BATCHES_TO_FIT = 8


class Imitation:
    def __init__(self, encoder: TorchEncoder, folder: Path, size: int) -> None:
        """The projection to the teacher's width starts from a ridge regression, to spare learning it."""
        self.encoder, self.batches = encoder, taught_batches(folder, size)
        taught = [each for batch in islice(self.batches, _BATCHES_TO_FIT) for each in batch]
        with torch.no_grad():
            inputs = _with_ones(encoder([each.text.ids for each in taught]))
        ridge = 0.01 * len(inputs) * torch.eye(inputs.shape[1], device=encoder.device)
        fitted = torch.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ self._targets(taught))
        self.projection = fitted.contiguous().requires_grad_()

    def loss(self, pieces: torch.Tensor, taught: Sequence[Taught]) -> torch.Tensor:
        """The taught texts' pieces come last."""
        targets, dtype = self._targets(taught), self.encoder.dtype
        guesses = _with_ones(pieces[-len(targets) :]).to(dtype) @ self.projection.to(dtype)
        return (guesses - targets).square().mean(dim=1).sum()

    def _targets(self, taught: Sequence[Taught]) -> torch.Tensor:
        steps = torch.from_numpy(np.concatenate([each.vectors for each in taught]))
        return steps.to(self.encoder.device) * VECTOR_STEP


def _with_ones(rows: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.pad(rows, (0, 1), value=1.0)
