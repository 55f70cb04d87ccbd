"""One book made ready for questions, and the process's memory of the last few."""

from functools import lru_cache

from rules_qa.reading.book import Book
from rules_qa.retrieval.keywords import Keywords
from rules_qa.retrieval.results import Vectors
from rules_qa.retrieval.vectors import unpack
from rules_qa.retrieval.windows import Cut


class Index:
    def __init__(self, book: Book, vectors: Vectors | None) -> None:
        self.labels = {page.number: page.label for page in book.pages}
        self.cut = Cut(book)
        self.keywords = Keywords(self.cut, book.language)
        self.vectors = unpack(vectors, self.cut)


@lru_cache(maxsize=16)
def index_of(text: bytes, vectors: Vectors | None) -> Index:
    return Index(Book.from_json(text), vectors)
