"""One encoder layer in torch, over windows laid end to end, so that no padding is multiplied."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

# A layer's arrays by name. A frozen matrix is `weight:int8` and `weight:scale`, with any adapter beside it.
Weights = Mapping[str, Tensor]


def to_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers, and a column of scales."""
    rows = rows.float()
    scales = rows.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
    return (rows * (1 / scales)).round().to(torch.int8), scales


class _Int8Product(torch.autograd.Function):
    """With VNNI it is twice as fast as bfloat16, and the shipped graph rounds at least as coarsely."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, matrix: Tensor, scales: Tensor) -> Tensor:
        context.save_for_backward(matrix, scales)
        numbers, input_scales = to_int8(inputs)
        return (torch._int_mm(numbers, matrix.T) * input_scales * scales).to(inputs.dtype)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        matrix, scales = context.saved_tensors
        numbers, gradient_scales = to_int8(gradient * scales)
        return (torch._int_mm(numbers, matrix) * gradient_scales).to(gradient.dtype), None, None


def _linear(inputs: Tensor, weights: Weights, name: str) -> Tensor:
    def through(rows: Tensor, key: str) -> Tensor:
        return rows @ weights[f"{name}.{key}"].to(inputs.dtype).T

    if f"{name}.weight" in weights:
        outputs = through(inputs, "weight")
    else:
        outputs = _Int8Product.apply(inputs, weights[f"{name}.weight:int8"], weights[f"{name}.weight:scale"])
    if f"{name}.weight:up" in weights:
        outputs = outputs + through(through(inputs, "weight:down"), "weight:up")
    return (outputs + weights[f"{name}.bias"]).to(inputs.dtype)


def normalized(rows: Tensor, weights: Weights, name: str, epsilon: float) -> Tensor:
    gain, bias = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
    return functional.layer_norm(rows.float(), gain.shape, gain, bias, epsilon)


def project(hidden: Tensor, weights: Weights, dtype: torch.dtype) -> Tensor:
    """Queries, keys and values, side by side."""
    inputs = hidden.to(dtype)
    return torch.cat([_linear(inputs, weights, f"attention.self.{n}") for n in ("query", "key", "value")], 1)


def attend(projected: Tensor, lengths: Sequence[int], heads: int) -> Tensor:
    """Each window attends only to itself."""
    attended = []
    for window in projected.split(list(lengths)):
        queries, keys, values = window.view(len(window), 3, heads, -1).permute(1, 2, 0, 3)
        # On a processor, the fused kernel's backward pass is slower than this.
        shares = (queries * queries.shape[-1] ** -0.5 @ keys.mT).softmax(dim=-1)
        attended.append((shares @ values).transpose(0, 1).flatten(1))
    return torch.cat(attended)


def mix(attended: Tensor, hidden: Tensor, weights: Weights, epsilon: float, kept: Tensor | None) -> Tensor:
    """The rest of the layer. `kept` is a dropout mask, already scaled."""

    def add_and_norm(inputs: Tensor, skip: Tensor, name: str) -> Tensor:
        change = _linear(inputs, weights, f"{name}.dense")
        return normalized(skip + (change if kept is None else change * kept), weights, name, epsilon)

    hidden = add_and_norm(attended, hidden, "attention.output")
    expanded = _linear(hidden.to(attended.dtype), weights, "intermediate.dense")
    # Within 0.001 of GELU, and several times as fast on a processor.
    activated = expanded * torch.sigmoid(expanded * (1.5957691 + 0.07135482 * expanded * expanded))
    return add_and_norm(activated, hidden, "output")
