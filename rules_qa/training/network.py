"""The two models in PyTorch: frozen weights, with a low-rank adapter on each linear map.

The frozen maps multiply in 8 bits, forwards and backwards, which on a CPU is twice as fast as floats.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.numpy import load_file
from torch import Tensor, nn
from torch.nn import functional

from rules_qa.retrieval.conversion import linear_maps, positions_of
from rules_qa.retrieval.filenames import WEIGHTS

RANK = 16


def _packed(weight: Tensor) -> Any:
    # With weights of 7 bits, the sums of products cannot overflow on processors without VNNI.
    scales = weight.abs().amax(1).double() / 63
    zeros = torch.zeros(len(weight), dtype=torch.long)
    return torch.ops.quantized.linear_prepack(torch.quantize_per_channel(weight, scales, zeros, 0, torch.qint8), None)


def _product(rows: Tensor, packed: Any) -> Tensor:
    """Each token is scaled on its own, or the largest would leave no precision for the others."""
    scales = rows.abs().amax(-1, keepdim=True).clamp_(min=1e-20)
    return torch.ops.quantized.linear_dynamic(rows / scales, packed, False).mul_(scales)


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, linear: "Linear") -> Tensor:
        context.linear = linear
        return _product(rows, linear.forwards).add_(linear.bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _product(gradient, context.linear.backwards), None


class Linear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor, adapted: bool) -> None:
        super().__init__()
        self.forwards, self.backwards = _packed(weight), _packed(weight.T.contiguous())
        self.bias, self.adapted = bias, adapted
        if adapted:
            self.down = nn.Parameter(torch.randn(RANK, weight.shape[1]) / weight.shape[1] ** 0.5)
            self.up = nn.Parameter(torch.zeros(len(weight), RANK))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, 1)
        result = _Frozen.apply(rows, self)
        if self.adapted:
            result = result.addmm_(rows @ self.down.T, self.up.T)
        return result.unflatten(0, states.shape[:2])


class Network(nn.Module):
    """Its parameters are named as `conversion.py` expects them in an adapter."""

    def __init__(self, original: Path, first_adapted: int) -> None:
        super().__init__()
        self.config = json.loads((original / "config.json").read_text(encoding="utf-8"))
        arrays = {name.removeprefix("roberta."): value for name, value in load_file(original / WEIGHTS).items()}
        self.frozen = {name: torch.from_numpy(value) for name, value in arrays.items()}
        self.positions = torch.from_numpy(positions_of(self.config, arrays))
        self.layers = nn.ModuleList(
            nn.ModuleList(
                Linear(torch.from_numpy(weight), torch.from_numpy(bias), number >= first_adapted)
                for weight, bias in linear_maps(arrays, number)
            )
            for number in range(self.config["num_hidden_layers"])
        )

    def embedded(self, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """The states that enter the first layer, and which of them are not padding."""
        tokens, mask = padded([torch.tensor(row) for row in rows])
        states = self.frozen["embeddings.word_embeddings.weight"][tokens] + self.positions[: tokens.shape[1]]
        return self._norm(states, "embeddings"), mask

    def forward(self, states: Tensor, mask: Tensor, layers: slice = slice(None)) -> Tensor:
        heads = self.config["num_attention_heads"]
        attended = None if mask.all() else mask[:, None, None]
        for number in range(len(self.layers))[layers]:
            project, merge, widen, narrow = self.layers[number]
            query, key, value = project(states).unflatten(-1, (3, heads, -1)).permute(2, 0, 3, 1, 4)
            mixed = functional.scaled_dot_product_attention(query, key, value, attended).transpose(1, 2).flatten(2)
            states = self._norm(states + merge(mixed), f"encoder.layer.{number}.attention.output")
            states = self._norm(states + narrow(functional.gelu(widen(states))), f"encoder.layer.{number}.output")
        return states

    def _norm(self, states: Tensor, name: str) -> Tensor:
        weight, bias = (self.frozen[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, self.config["layer_norm_eps"])


def softmax_loss(logits: Tensor, right: Tensor) -> Tensor:
    """Any of a row's right choices will do."""
    return (logits.logsumexp(1) - logits.masked_fill(~right, -torch.inf).logsumexp(1)).mean()


def padded(rows: list[Tensor]) -> tuple[Tensor, Tensor]:
    batch = nn.utils.rnn.pad_sequence(rows, batch_first=True)
    return batch, torch.arange(batch.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]
