"""Runs the two models: an embedder that turns texts into vectors, and a reranker that scores a question's passages."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
import numpy as np

from rules_qa.retrieval import store
from rules_qa.retrieval.arrays import Floats
from rules_qa.retrieval.filenames import HEAD, TOKENIZER
from rules_qa.retrieval.recent import Recent
from rules_qa.retrieval.tokens import Pair, Tokens

BATCH = 4  # Small batches of like length waste little on padding.


@dataclass(frozen=True)
class Verdict:
    """The log-odds that a window settles a question, and a logit for each of its sentences as the key one."""

    logit: float
    sentences: Floats


class Encoders:
    def __init__(self, embedder: Path, reranker: Path) -> None:
        self.are_current = (embedder.name, reranker.name) == (store.EMBEDDER.name, store.RERANKER.name)
        self.vectors_name = store.vectors_name_of(embedder)
        self.tokens = Tokens(embedder / TOKENIZER)
        threads = int(os.environ.get("OMP_NUM_THREADS") or min(os.cpu_count() or 1, 4))
        self.embedder, self.reranker = (
            ctranslate2.Encoder(str(model), compute_type="int8", intra_threads=threads)
            for model in (embedder, reranker)
        )
        with np.load(reranker / HEAD) as head:
            self.head = {name.removeprefix("classifier."): head[name] for name in head.files}
        self.head.setdefault("key.weight", np.zeros((1, store.DIMENSIONS), np.float32))

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each."""
        vectors = np.zeros((len(texts), store.DIMENSIONS), np.float32)
        for at, states in _encode(self.embedder, list(map(self.tokens.alone, texts))):
            vectors[at] = states.mean(axis=0)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def rerank(self, pairs: Sequence[Pair]) -> list[Verdict]:
        verdicts = {}
        for at, states in _encode(self.reranker, [pair.tokens for pair in pairs]):
            hidden = np.tanh(self.head["dense.weight"] @ states[0] + self.head["dense.bias"])
            [logit] = self.head["out_proj.weight"] @ hidden + self.head["out_proj.bias"]
            keys = states @ self.head["key.weight"][0]
            verdicts[at] = Verdict(float(logit), np.array([keys[place].mean() for place in pairs[at].sentences]))
        return [verdicts[at] for at in range(len(pairs))]


_loaded: Recent[Encoders] = Recent(capacity=1)


def load_encoders(folder: Path) -> Encoders:
    """A running process takes up newer models as soon as they are in the folder."""
    if not store.models_ready(folder):
        raise store.ModelsUnavailable(f"The models are not in {folder}.")
    embedder, reranker = (model.copies(folder)[0] for model in store.MODELS)
    return _loaded.get((embedder, reranker), lambda: Encoders(embedder, reranker))


def _encode(encoder: ctranslate2.Encoder, rows: list[list[int]]) -> Iterator[tuple[int, Floats]]:
    """Yields each row's position, with the last hidden state of each of its tokens."""
    by_length = sorted(range(len(rows)), key=lambda position: len(rows[position]))
    for first in range(0, len(rows), BATCH):
        batch = by_length[first : first + BATCH]
        output = encoder.forward_batch([rows[position] for position in batch])
        for position, states in zip(batch, np.array(output.last_hidden_state), strict=True):
            yield position, states[: len(rows[position])]
