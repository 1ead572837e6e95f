"""The encoder in torch, for training: whole, or through low-rank adapters."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from thinc.api import get_torch_default_device
from torch.nn.utils import parametrize
from transformers import BertConfig, BertModel

from ..models.float_encoder import POSITIONS, WORDS, FloatEncoder

_TOKEN_TYPES = "embeddings.token_type_embeddings.weight"


class _Adapter(torch.nn.Module):
    def __init__(self, rows: int, columns: int, rank: int) -> None:
        super().__init__()
        self.up = torch.nn.Parameter(torch.zeros(rows, rank))
        self.down = torch.nn.Parameter(torch.randn(rank, columns) * columns**-0.5)

    def forward(self, weight: torch.Tensor) -> torch.Tensor:
        with torch.autocast(weight.device.type, enabled=False):
            return torch.addmm(weight, self.up, self.down)


class TorchEncoder(torch.nn.Module):
    def __init__(self, source: FloatEncoder, adapter_rank: int = 0, dropout: float = 0.1) -> None:
        super().__init__()
        self.source, self.shape = source, source.shape
        config = BertConfig(
            vocab_size=len(source.arrays[WORDS]),
            hidden_size=self.shape.width,
            num_hidden_layers=self.shape.layers,
            num_attention_heads=self.shape.attention_heads,
            intermediate_size=len(source.arrays["encoder.layer.0.intermediate.dense.bias"]),
            max_position_embeddings=len(source.arrays[POSITIONS]),
            layer_norm_eps=self.shape.epsilon,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=0.0,
            type_vocab_size=1,
            pad_token_id=None,
        )
        self.bert = BertModel(config, add_pooling_layer=False)
        arrays = {**source.arrays, _TOKEN_TYPES: np.zeros((1, self.shape.width))}
        self.bert.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        self.bert.get_parameter(_TOKEN_TYPES).requires_grad = False
        if adapter_rank:
            for parameter in self.bert.parameters():
                parameter.requires_grad = parameter.ndim == 1
            for module in list(self.bert.modules()):
                if isinstance(module, torch.nn.Linear):
                    parametrize.register_parametrization(
                        module, "weight", _Adapter(module.out_features, module.in_features, adapter_rank)
                    )
        # cuDNN would plan its attention anew for each batch shape.
        torch.backends.cuda.enable_cudnn_sdp(False)
        self.device = get_torch_default_device()
        self.to(self.device)

    def forward(self, texts: Sequence[np.ndarray]) -> torch.Tensor:
        """The vectors of all the texts' pieces, one after another."""
        windows = [window for ids in texts for window in self.shape.windows(ids)]
        lengths = np.array([len(window.ids) for window in windows])
        # Padding is nearly free on a GPU. On a processor, windows of like length go together.
        on_gpu = self.device.type == "cuda"
        groups = np.zeros_like(lengths) if on_gpu else lengths // 32
        outputs, firsts, done = [], np.zeros_like(lengths), 0
        for group in np.unique(groups):
            members = np.flatnonzero(groups == group)
            width = lengths[members].max()
            mask = np.arange(width) < lengths[members, None]
            ids = np.zeros(mask.shape, dtype=np.int64)
            ids[mask] = np.concatenate([windows[member].ids for member in members])
            with torch.autocast(
                self.device.type, torch.bfloat16, enabled=on_gpu or torch.cpu._is_avx512_bf16_supported()
            ):
                hidden = self.bert(self._tensor(ids), self._tensor(mask)).last_hidden_state
            outputs.append(hidden.flatten(0, 1))
            firsts[members], done = done + np.arange(len(members)) * width, done + ids.size
        kept = [
            np.arange(first + w.keep.start, first + w.keep.stop)
            for first, w in zip(firsts, windows, strict=True)
        ]
        return torch.cat(outputs).index_select(0, self._tensor(np.concatenate(kept))).float()

    def _tensor(self, array: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(array).to(self.device)

    def trainable(self) -> dict[str, Any]:
        return {
            name: parameter for name, parameter in self.bert.named_parameters() if parameter.requires_grad
        }

    def changes(self) -> dict[str, np.ndarray]:
        """What was trained, as `FloatEncoder.with_adapters` takes it."""
        return {
            name.replace("parametrizations.weight.0.", "weight:"): parameter.detach().cpu().numpy()
            for name, parameter in self.trainable().items()
        }

    def to_float(self) -> FloatEncoder:
        return self.source.with_adapters(self.changes())


def warm_then_decay(step: int, steps: int) -> float:
    """The share of the top learning rate: up over the first 6% of the steps, then down to nothing."""
    return max(0.0, min((step + 1) / (0.06 * steps + 1), (steps - step) / (0.94 * steps)))
