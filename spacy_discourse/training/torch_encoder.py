"""The encoder in torch, for training: whole, or through low-rank adapters."""

from collections.abc import Sequence

import numpy as np
import torch
from thinc.api import get_torch_default_device

from ..models.float_encoder import POSITIONS, WORDS, FloatEncoder
from . import torch_layer


class TorchEncoder:
    """With `compiled`, torch fuses each layer's steps, which needs a C++ compiler and a minute to start."""

    def __init__(self, source: FloatEncoder, dropout: float = 0.0, compiled: bool = False) -> None:
        self.source, self.shape, self.dropout = source, source.shape, dropout
        self.device = get_torch_default_device()
        # Without the processor's support, bfloat16 is far slower than float32.
        has_bfloat16 = self.device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
        self.dtype = torch.bfloat16 if has_bfloat16 else torch.float32
        self.weights = {
            name: self._tensor(a.astype("float32")).requires_grad_() for name, a in source.arrays.items()
        }
        self._project = torch.compile(torch_layer.project, dynamic=True, disable=not compiled)
        self._mix = torch.compile(torch_layer.mix, dynamic=True, disable=not compiled)

    def freeze(self) -> "TorchEncoder":
        """Nothing is trained, and the matrices take their fastest form."""
        in_int8 = self.device.type == "cpu" and torch.cpu._is_vnni_supported()
        for name, weight in list(self.weights.items()):
            weight.requires_grad = False
            if name.startswith("encoder.") and weight.ndim == 2:
                del self.weights[name]
                if in_int8:
                    numbers, scales = torch_layer.to_int8(weight)
                    self.weights |= {f"{name}:int8": numbers, f"{name}:scale": scales[:, 0].clone()}
                else:
                    self.weights[name] = weight.to(self.dtype)
        return self

    def adapt(self, rank: int, learnt: dict[str, np.ndarray]) -> None:
        """Train adapters, from what `changes` gave earlier. The lowest third is spared its backward pass."""
        self.freeze()
        adapted = tuple(f"encoder.layer.{n}." for n in range(self.shape.layers // 3, self.shape.layers))
        fresh = {}
        for name, array in self.source.arrays.items():
            if name.startswith(adapted) and array.ndim == 1:
                fresh[name] = array
            elif name.startswith(adapted):
                outputs, inputs = array.shape
                fresh[f"{name}:up"] = np.zeros((outputs, rank))
                fresh[f"{name}:down"] = np.random.normal(0, inputs**-0.5, (rank, inputs))
        for name, array in (fresh | learnt).items():
            self.weights[name] = self._tensor(array.astype("float32")).requires_grad_()

    def __call__(self, texts: Sequence[np.ndarray]) -> torch.Tensor:
        """The vectors of all the texts' pieces, one after another. Dropout goes with gradients."""
        windows = [window for ids in texts for window in self.shape.windows(ids)]
        lengths = [len(window.ids) for window in windows]
        ids = self._tensor(np.concatenate([window.ids for window in windows]))
        places = self._tensor(np.concatenate([np.arange(length) for length in lengths]))
        summed = self.weights[WORDS].index_select(0, ids) + self.weights[POSITIONS].index_select(0, places)
        hidden = torch_layer.normalized(summed, self.weights, "embeddings", self.shape.epsilon)
        masks = self._dropout_masks(len(hidden))
        for depth in range(self.shape.layers):
            prefix = f"encoder.layer.{depth}."
            layer = {n.removeprefix(prefix): w for n, w in self.weights.items() if n.startswith(prefix)}
            projected = self._project(hidden, layer, self.dtype)
            attended = torch_layer.attend(projected, lengths, self.shape.attention_heads)
            hidden = self._mix(attended, hidden, layer, self.shape.epsilon, masks[depth])
        firsts = np.cumsum([0, *lengths])
        kept = [at + np.arange(w.keep.start, w.keep.stop) for at, w in zip(firsts, windows, strict=False)]
        return hidden.index_select(0, self._tensor(np.concatenate(kept)))

    def _dropout_masks(self, rows: int) -> Sequence[torch.Tensor | None]:
        """Random numbers are slow, so the layers take different rows of one draw."""
        if not (self.dropout and torch.is_grad_enabled()):
            return [None] * self.shape.layers
        draws = torch.rand(rows + self.shape.layers, self.shape.width, device=self.device)
        masks = (draws > self.dropout).to(self.dtype) / (1 - self.dropout)
        return [masks[depth : depth + rows].clone() for depth in range(self.shape.layers)]

    def _tensor(self, array: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(array).to(self.device)

    def trainable(self) -> dict[str, torch.Tensor]:
        return {name: weight for name, weight in self.weights.items() if weight.requires_grad}

    def changes(self) -> dict[str, np.ndarray]:
        """What was trained, as `FloatEncoder.with_adapters` takes it."""
        return {name: weight.detach().cpu().numpy() for name, weight in self.trainable().items()}

    def to_float(self) -> FloatEncoder:
        return self.source.with_adapters(self.changes())


def warm_then_decay(step: int, steps: int) -> float:
    """The share of the top learning rate: up over the first 6% of the steps, then down to nothing."""
    return max(0.0, min((step + 1) / (0.06 * steps + 1), (steps - step) / (0.94 * steps)))
