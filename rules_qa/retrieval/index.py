"""One book made ready for questions."""

import hashlib

import numpy as np

from rules_qa.reading.book import Book
from rules_qa.retrieval.associations import sentence_features, vector_of
from rules_qa.retrieval.keywords import Keywords
from rules_qa.retrieval.recent import Recent
from rules_qa.retrieval.results import SearchedBook
from rules_qa.retrieval.vectors import unpacked
from rules_qa.retrieval.windows import Cut

MEMORY_PER_STORED_BYTE = 20


class Index:
    def __init__(self, book: Book, is_guide: bool, vectors: bytes = b"", fingerprint: str = "") -> None:
        self.fingerprint = fingerprint
        self.language = book.language
        self.labels = {page.number: page.label for page in book.pages}
        self.cut = Cut(book, is_guide)
        self.windows = np.array([(window.start, window.stop) for window in self.cut.windows], np.intp)
        self.sentences = np.arange(len(self.cut.units))[:, None] + np.array([0, 1])
        self.examples = np.array([unit.passage.example for unit in self.cut.units], np.float32)
        self.keywords = Keywords(self.cut, book.language)
        self.associations = np.array(
            [vector_of(sentence_features(unit, self.keywords.language)) for unit in self.cut.units]
        )
        self.embedded = unpacked(vectors, self.cut)


_indexes: Recent[Index] = Recent(capacity=150 * 1024**2)


def index_of(book: SearchedBook, vectors_name: str | None) -> Index:
    """Vectors of any other name than `vectors_name` are left out."""
    blob = book.vectors.blob if book.vectors and book.vectors.model == vectors_name else b""
    # Vectors follow from the text and the model, so they need no hashing.
    fingerprint = f"{hashlib.sha256(book.text).hexdigest()} {book.is_guide} {vectors_name} {len(blob)}"
    weight = MEMORY_PER_STORED_BYTE * len(book.text) + len(blob)
    return _indexes.get(fingerprint, lambda: Index(Book.from_json(book.text), book.is_guide, blob, fingerprint), weight)
