"""Trains the embedder: a softmax over the sentences of a stretch of one book, and another over its windows."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from rules_qa.retrieval.arrays import Floats
from rules_qa.retrieval.tokens import Tokens
from rules_qa.training.corpus import SEED, Example, Text, by_text
from rules_qa.training.learner import Learner
from rules_qa.training.network import Network, padded, softmax_loss
from rules_qa.training.workers import shared_out

Stretch = tuple[range, list[Example]]  # Sentences, and the questions that they settle.

FROZEN_LAYERS = 6
RATE = 2e-3
STRETCH = 80  # Sentences.
STRETCHES_A_STEP = 2
BATCH = 12
SHARPNESS = 20


class Embedder(nn.Module):
    """What the frozen layers make of the examples and their books is worked out once."""

    def __init__(self, original: Path, tokens: Tokens, examples: Sequence[Example], cores: int) -> None:
        super().__init__()
        self.network, self.tokens = Network(original, FROZEN_LAYERS), tokens
        texts = [
            text.cut.embedded_texts() + [each.asked.text for each in asked] for text, asked in by_text(examples).items()
        ]
        self.lower = {text: states for book in shared_out(self._lower, texts, cores) for text, states in book.items()}

    def forward(self, texts: Sequence[str]) -> Tensor:
        vectors: dict[str, Tensor] = {}
        for batch in self._batches(texts):
            states, mask = padded([torch.from_numpy(self.lower[text]).float() for text in batch])
            states = self.network(states, mask, slice(FROZEN_LAYERS, None)) * mask[..., None]
            vectors |= zip(batch, functional.normalize(states.sum(1)), strict=True)
        return torch.stack([vectors[text] for text in texts])

    def embed(self, texts: Sequence[str]) -> Floats:
        with torch.no_grad():
            return self(texts).numpy()

    def _lower(self, texts: Sequence[str]) -> dict[str, NDArray[np.float16]]:
        lower = {}
        for batch in self._batches(texts):
            states, mask = self.network.embedded([self.tokens.alone(text) for text in batch])
            for text, row, real in zip(batch, self.network(states, mask, slice(FROZEN_LAYERS)), mask, strict=True):
                lower[text] = row[real].half().numpy()
        return lower

    def _batches(self, texts: Sequence[str]) -> list[list[str]]:
        ordered = sorted(dict.fromkeys(texts), key=lambda text: len(self.tokens.alone(text)))
        return [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]


def train_embedder(embedder: Embedder, learner: Learner, examples: Sequence[Example], epochs: int) -> None:
    chance = random.Random(SEED)
    lessons = []
    for _ in range(epochs):
        stretches = [each for text, asked in by_text(examples).items() for each in _stretches(text, asked, chance)]
        lessons += chance.sample(stretches, len(stretches))
    learner.learn(lessons, lambda stretch: _backward(embedder, *stretch), STRETCHES_A_STEP, RATE)


def _stretches(text: Text, examples: list[Example], chance: random.Random) -> list[Stretch]:
    """The book in like parts. The cuts move from one epoch to the next."""
    count = len(text.cut.units)
    parts = max(round(count / STRETCH), 1)
    shift = chance.randint(-STRETCH // 3, STRETCH // 3)
    cuts = [0, *(count * part // parts + shift for part in range(1, parts)), count]
    spans = map(range, cuts, cuts[1:])
    return [(span, asked) for span in spans if (asked := [each for each in examples if each.is_settled_by(span)])]


def _backward(embedder: Embedder, span: range, examples: list[Example]) -> float:
    cut = examples[0].text.cut
    sentences = embedder(cut.embedded_texts()[span.start : span.stop])
    questions = SHARPNESS * embedder([example.asked.text for example in examples])
    windows = [window for window in cut.windows if window.stop > span.start and window.start < span.stop]
    holds = torch.tensor([[at in window for at in span] for window in windows]).float()
    right = torch.tensor([[each.has_evidence_in(at) for at in span] for each in examples])
    by_window = softmax_loss(questions @ functional.normalize(holds @ sentences).T, right.float() @ holds.T > 0)
    loss = (by_window + softmax_loss(questions @ sentences.T, right)) / 2
    (loss * len(examples) / STRETCH).backward()  # Each question counts the same, however many its stretch has.
    return loss.item()
