"""The encoder in torch, for training: whole, or through low-rank adapters."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from thinc.api import get_torch_default_device
from transformers import BertConfig, BertModel

from ..models.float_encoder import POSITIONS, WORDS, FloatEncoder

_TOKEN_TYPES = "embeddings.token_type_embeddings.weight"


def _add_adapter(linear: torch.nn.Linear, rank: int) -> None:
    linear.up = torch.nn.Parameter(torch.zeros(linear.out_features, rank))
    linear.down = torch.nn.Parameter(torch.randn(rank, linear.in_features) * linear.in_features**-0.5)
    linear.register_forward_hook(_adapt)


def _adapt(linear: Any, inputs: tuple[torch.Tensor], output: torch.Tensor) -> torch.Tensor:
    return output + inputs[0] @ linear.down.T @ linear.up.T


class TorchEncoder(torch.nn.Module):
    def __init__(self, source: FloatEncoder, adapter_rank: int = 0, dropout: float = 0.1) -> None:
        super().__init__()
        self.source, self.shape = source, source.shape
        self.device = get_torch_default_device()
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
        # On a processor, the fused kernel's backward pass is the slower one.
        self.bert.set_attn_implementation("sdpa" if self.device.type == "cuda" else "eager")
        arrays = {**source.arrays, _TOKEN_TYPES: np.zeros((1, self.shape.width))}
        self.bert.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        self.bert.get_parameter(_TOKEN_TYPES).requires_grad = False
        self.has_bfloat16 = self.device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
        if adapter_rank:
            self._freeze_and_adapt(adapter_rank)
        # cuDNN would plan its attention anew for each batch shape.
        torch.backends.cuda.enable_cudnn_sdp(False)
        self.to(self.device)

    def _freeze_and_adapt(self, rank: int) -> None:
        """The lowest third stays as it is, which spares its backward pass."""
        self.bert.requires_grad_(False)
        for depth, layer in enumerate(self.bert.encoder.layer):
            is_adapted = depth >= self.shape.layers // 3
            for parameter in layer.parameters():
                parameter.requires_grad = is_adapted and parameter.ndim == 1
            for linear in (module for module in layer.modules() if isinstance(module, torch.nn.Linear)):
                if self.has_bfloat16:  # or every pass would convert it again
                    linear.weight.data = linear.weight.data.bfloat16()
                if is_adapted:
                    _add_adapter(linear, rank)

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
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.has_bfloat16):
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
            re.sub(r"(?<=\.)(up|down)$", r"weight:\1", name): parameter.detach().cpu().numpy()
            for name, parameter in self.trainable().items()
        }

    def to_float(self) -> FloatEncoder:
        return self.source.with_adapters(self.changes())


def warm_then_decay(step: int, steps: int) -> float:
    """The share of the top learning rate: up over the first 6% of the steps, then down to nothing."""
    return max(0.0, min((step + 1) / (0.06 * steps + 1), (steps - step) / (0.94 * steps)))
