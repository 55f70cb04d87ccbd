"""Runs the two models: an embedder that turns texts into vectors, and a reranker that scores a question's passages."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from rules_qa.retrieval.embedding import Embedding, Floats
from rules_qa.retrieval.store import DIMENSIONS, EMBEDDER, HEAD, RERANKER, TOKENIZER, ModelsUnavailable, models_ready
from rules_qa.retrieval.words import carries_meaning

START, END = 0, 2
MAX_QUESTION_TOKENS = 64
MAX_EMBEDDED_TOKENS = 126
MAX_RERANKED_TOKENS = 240
BATCH = 8  # Small batches of like length waste little on padding.


class Encoders:
    def __init__(self, folder: Path) -> None:
        if not models_ready(folder):
            raise ModelsUnavailable(f"The models are not in {folder}.")
        self.tokenizer = Tokenizer.from_file(str(folder / EMBEDDER.name / TOKENIZER))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True
        threads = int(os.environ.get("OMP_NUM_THREADS") or min(os.cpu_count() or 1, 4))
        self.embedder, self.reranker = (
            ctranslate2.Encoder(str(folder / model.name), compute_type="int8", intra_threads=threads)
            for model in (EMBEDDER, RERANKER)
        )
        with np.load(folder / RERANKER.name / HEAD) as head:
            self.head = {name.removeprefix("classifier."): head[name] for name in head.files}

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        encodings = [self.tokenizer.encode(text, add_special_tokens=False) for text in texts]
        rows = [[START, *encoding.ids[:MAX_EMBEDDED_TOKENS], END] for encoding in encodings]
        found = {
            position: _embedding(texts[position], encodings[position].offsets[:MAX_EMBEDDED_TOKENS], states)
            for position, states in _encode(self.embedder, rows)
        }
        return [found[position] for position in range(len(texts))]

    def rerank(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """One logit for each question and text: the higher, the better the text answers."""
        rows = [
            [
                START,
                *self._tokens(asked)[:MAX_QUESTION_TOKENS],
                END,
                END,
                *self._tokens(text)[:MAX_RERANKED_TOKENS],
                END,
            ]
            for asked, text in pairs
        ]
        firsts = np.zeros((len(rows), DIMENSIONS), np.float32)
        for position, states in _encode(self.reranker, rows):
            firsts[position] = states[0]
        hidden = np.tanh(firsts @ self.head["dense.weight"].T + self.head["dense.bias"])
        scores: Floats = hidden @ self.head["out_proj.weight"][0] + self.head["out_proj.bias"]
        return scores

    def _tokens(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)


@cache
def load_encoders(folder: Path) -> Encoders:
    return Encoders(folder)


def _embedding(text: str, offsets: list[tuple[int, int]], states: Floats) -> Embedding:
    mean = states.mean(axis=0)
    starts, ends = np.array(offsets).reshape(-1, 2).T
    spans = [found.span() for found in re.finditer(r"[^\W_]+", text) if carries_meaning(found[0])]
    tokens = [inside for start, end in spans if (inside := (starts < end) & (ends > start)).any()]
    words = np.array([states[1:-1][inside].mean(axis=0) for inside in tokens[:MAX_EMBEDDED_TOKENS]], np.float32)
    # Every word's state leans towards its sentence's. Taking half of that away leaves more of the word itself.
    words = words.reshape(-1, DIMENSIONS) - mean / 2
    return Embedding(mean / np.linalg.norm(mean), words / np.linalg.norm(words, axis=1, keepdims=True))


def _encode(encoder: ctranslate2.Encoder, rows: list[list[int]]) -> Iterator[tuple[int, Floats]]:
    """Yields each row's position, with the last hidden state of each of its tokens."""
    by_length = sorted(range(len(rows)), key=lambda position: len(rows[position]))
    for first in range(0, len(rows), BATCH):
        batch = by_length[first : first + BATCH]
        output = encoder.forward_batch([rows[position] for position in batch])
        for position, states in zip(batch, np.array(output.last_hidden_state), strict=True):
            yield position, states[: len(rows[position])]
