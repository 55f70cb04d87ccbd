"""A book's vectors, one for each sentence and each window, kept as one blob."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rules_qa.reading.book import Book
from rules_qa.retrieval.results import Vectors
from rules_qa.retrieval.store import MODEL_NAME, Progress
from rules_qa.retrieval.windows import Cut

DIMENSIONS = 384
STORED_AS = np.dtype("<f2")
STEP = 128


def embed_book(book: Book, models: Path, progress: Progress | None = None) -> Vectors:
    from rules_qa.retrieval.encoders import load_encoders

    texts = texts_to_embed(Cut(book))
    blob = bytearray()
    for first in range(0, len(texts), STEP):
        blob += load_encoders(models).embed(texts[first : first + STEP]).astype(STORED_AS).tobytes()
        if progress:
            progress(min(first + STEP, len(texts)), len(texts))
    return Vectors(MODEL_NAME, bytes(blob))


def texts_to_embed(cut: Cut) -> list[str]:
    return [unit.text for unit in cut.units] + [cut.in_context(window) for window in cut.windows]


def unpack(vectors: Vectors | None, cut: Cut) -> NDArray[np.float32] | None:
    """None for vectors that are missing, or were made by another model or of another text."""
    rows = len(cut.units) + len(cut.windows)
    if not vectors or vectors.model != MODEL_NAME or len(vectors.blob) != rows * DIMENSIONS * STORED_AS.itemsize:
        return None
    return np.frombuffer(vectors.blob, STORED_AS).reshape(rows, DIMENSIONS).astype(np.float32)
