"""The numbers that `python -m rules_qa.training` fits. Each set weighs named signals into log-odds."""

from collections.abc import Mapping
from functools import cache

import msgspec

from rules_qa.retrieval.store import TRAINED

FILE = TRAINED / "weights.json"


class Weights(msgspec.Struct):
    by_keywords: dict[str, float]  # Of windows, in books with no vectors.
    by_meaning: dict[str, float]
    reranked: dict[str, float]  # Of a window's first score, and the reranker's logit.
    key_by_keywords: dict[str, float]  # Of a window's sentences.
    key_by_meaning: dict[str, float]
    follows_up: dict[str, float]
    directions: dict[str, list[float]]  # Each tells some kind of question from answered ones, by its vector.
    off_topic: dict[str, float]
    silent: dict[str, float]
    same_question: dict[str, float]  # Of a question and an FAQ entry.
    sure: float  # With a logit above this, the reranker reads no further.


@cache
def fitted_weights() -> Weights:
    return msgspec.json.decode(FILE.read_bytes(), type=Weights)


def holds(signals: Mapping[str, float], weights: Mapping[str, float]) -> bool:
    """The weight named "bar" is what the others must pass."""
    return sum(weights.get(name, 0) * value for name, value in signals.items()) > weights["bar"]
