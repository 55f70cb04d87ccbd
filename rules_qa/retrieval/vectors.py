"""A book's vectors, kept as one blob: one for each sentence, each window, each word alone and in its sentence."""

import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rules_qa.reading.book import Book
from rules_qa.retrieval.embedding import Floats
from rules_qa.retrieval.neighbours import embed_words
from rules_qa.retrieval.results import Vectors
from rules_qa.retrieval.store import DIMENSIONS, MODEL_NAME, Progress
from rules_qa.retrieval.windows import Cut

# How many sentences, windows and different words. Then each sentence's count of words, then the rows.
HEADER = struct.Struct("<III")
SCALE = 400  # A unit vector of this many dimensions stays within ±0.3, which fills a signed byte.
STEP = 128

Bytes = NDArray[np.int8]


@dataclass(frozen=True)
class Embedded:
    sentences: Bytes
    windows: Bytes
    vocabulary: Bytes
    words: Bytes
    sentence_of_word: NDArray[np.intp]


def embed_book(book: Book, models: Path, progress: Progress | None = None) -> Vectors:
    """Calls `progress(texts done, texts)`."""
    from rules_qa.retrieval.encoders import load_encoders

    cut = Cut(book)
    texts = [unit.text for unit in cut.units] + [cut.in_context(window) for window in cut.windows]
    rows, words, counts = bytearray(), bytearray(), []
    for first in range(0, len(texts), STEP):
        for at, embedding in enumerate(load_encoders(models).embed(texts[first : first + STEP]), first):
            rows += _packed(embedding.text)
            if at < len(cut.units):
                words += _packed(embedding.words)
                counts.append(len(embedding.words))
        if progress:
            progress(min(first + STEP, len(texts)), len(texts))
    for first in range(0, len(cut.vocabulary), 8 * STEP):
        rows += _packed(embed_words(cut.vocabulary[first : first + 8 * STEP], load_encoders(models)))
    return Vectors(MODEL_NAME, _header(cut) + bytes(counts) + rows + words)


def _header(cut: Cut) -> bytes:
    return HEADER.pack(len(cut.units), len(cut.windows), len(cut.vocabulary))


def _packed(vectors: Floats) -> bytes:
    return np.rint(vectors * SCALE).clip(-127, 127).astype(np.int8).tobytes()


def unpack(vectors: Vectors | None, cut: Cut) -> Embedded | None:
    """None for vectors that are missing, or were made by another model or of another text."""
    sentences, texts = len(cut.units), len(cut.units) + len(cut.windows)
    alone = texts + len(cut.vocabulary)
    if not vectors or vectors.model != MODEL_NAME or vectors.blob[: HEADER.size] != _header(cut):
        return None
    body = np.frombuffer(vectors.blob, np.int8, offset=HEADER.size)
    counts, numbers = body[:sentences], body[sentences:]
    if len(numbers) != (alone + int(counts.sum())) * DIMENSIONS:
        return None
    rows = numbers.reshape(-1, DIMENSIONS)
    owners = np.repeat(np.arange(sentences), counts)
    return Embedded(rows[:sentences], rows[sentences:texts], rows[texts:alone], rows[alone:], owners)


def cosines(rows: Bytes, asked: Floats) -> Floats:
    """In slices, so that a long book is never held whole as floats."""
    slices = np.array_split(rows, len(rows) // 8192 + 1)
    return np.concatenate([part.astype(np.float32) @ asked.T for part in slices]) / np.float32(SCALE)
