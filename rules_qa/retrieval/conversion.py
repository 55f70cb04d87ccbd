"""Converts a BERT or RoBERTa checkpoint to an int8 CTranslate2 encoder, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from rules_qa.retrieval.store import HEAD, TOKENIZER, WEIGHTS

Weights = dict[str, NDArray[Any]]


def convert(original: Path, target: Path) -> None:
    """Raises ValueError when the files are not such a checkpoint."""
    config = json.loads((original / "config.json").read_text(encoding="utf-8"))
    try:
        weights = {name.removeprefix("roberta."): value for name, value in load_file(original / WEIGHTS).items()}
        spec = _model_spec(config, weights)
    except (SafetensorError, KeyError) as error:
        raise ValueError(str(error)) from error
    head: dict[str, Any] = {name: value for name, value in weights.items() if name.startswith("classifier.")}
    del weights
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir()
    spec.save(str(target))
    if head:
        np.savez(target / HEAD, **head)
    if (original / TOKENIZER).exists():
        shutil.copy(original / TOKENIZER, target)


def _model_spec(config: dict[str, Any], weights: Weights) -> Any:
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    first_position = config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
    # Every token has type 0, so that one vector is added to the positions once and for all.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"][first_position:]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    _set_norm(encoder.layernorm_embedding, weights, "embeddings")
    for number, layer in enumerate(encoder.layer):
        _set_layer(layer, weights, f"encoder.layer.{number}")

    spec = specs.TransformerEncoderModelSpec(encoder)
    # The encoder is given token ids, so the vocabulary only has to be of the right size.
    spec.register_vocabulary([str(token) for token in range(spec.get_vocabulary_size())])
    spec.config.bos_token, spec.config.eos_token, spec.config.unk_token = "0", "2", "3"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec


def _set_layer(layer: Any, weights: Weights, name: str) -> None:
    projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
    _set_linear(layer.self_attention.linear[0], weights, *projections)
    _set_linear(layer.self_attention.linear[1], weights, f"{name}.attention.output.dense")
    _set_norm(layer.self_attention.layer_norm, weights, f"{name}.attention.output")
    _set_linear(layer.ffn.linear_0, weights, f"{name}.intermediate.dense")
    _set_linear(layer.ffn.linear_1, weights, f"{name}.output.dense")
    _set_norm(layer.ffn.layer_norm, weights, f"{name}.output")


def _set_linear(linear: Any, weights: Weights, *names: str) -> None:
    linear.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    linear.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def _set_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma = weights[f"{name}.LayerNorm.weight"]
    norm.beta = weights[f"{name}.LayerNorm.bias"]
