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
        self.device = get_torch_default_device()
        config = BertConfig(
            # On a processor, the fused kernel's backward pass is the slower one.
            attn_implementation="sdpa" if self.device.type == "cuda" else "eager",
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
        self.to(self.device)

    def forward(self, texts: Sequence[np.ndarray]) -> torch.Tensor:
        """The vectors of all the texts' pieces, one after another."""
        windows = [window for ids in texts for window in self.shape.windows(ids)]
        lengths = np.array([len(window.ids) for window in windows])
        # Padding is nearly free on a GPU. On a processor, windows of like length go together.
        on_gpu = self.device.type == "cuda"
        groups = np.zeros_like(lengths) if on_gpu else lengths // 32
        firsts, masks, done = np.zeros_like(lengths), [], 0
        for group in np.unique(groups):
            members = np.flatnonzero(groups == group)
            masks.append(np.arange(lengths[members].max()) < lengths[members, None])
            firsts[members] = done + np.arange(len(members)) * masks[-1].shape[1]
            done += masks[-1].size
        ids = np.zeros(done, dtype=np.int64)
        for first, window in zip(firsts, windows, strict=True):
            ids[first : first + len(window.ids)] = window.ids
        # One look-up for all groups, since each would make a gradient as large as the vocabulary.
        words = self.bert.get_input_embeddings()(self._tensor(ids)).split([mask.size for mask in masks])
        has_bfloat16 = on_gpu or torch.cpu._is_avx512_bf16_supported()
        with torch.autocast(self.device.type, torch.bfloat16, enabled=has_bfloat16):
            outputs = [
                self.bert(inputs_embeds=part.view(*mask.shape, -1), attention_mask=self._tensor(mask))[
                    0
                ].flatten(0, 1)
                for part, mask in zip(words, masks, strict=True)
            ]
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
