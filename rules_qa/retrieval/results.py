"""What goes into a search and what comes out, as plain data that can cross processes."""

from dataclasses import dataclass

from rules_qa.reading.book import Box

MAX_CITATIONS = 5
MAX_QUOTE = 700


@dataclass(frozen=True, slots=True)
class Vectors:
    model: str
    blob: bytes


@dataclass(frozen=True, slots=True)
class SearchedBook:
    """`text` is `Book.to_json()`. Citations name the book by `key`."""

    key: str | int
    text: bytes
    vectors: Vectors | None = None


@dataclass(frozen=True, slots=True)
class Citation:
    """One unbroken quote, whose key sentence is `quote[key_start:key_end]`."""

    book: str | int
    quote: str
    key_start: int
    key_end: int
    page: int | None = None
    page_label: str = ""
    boxes: tuple[Box, ...] = ()
    key_boxes: tuple[Box, ...] = ()
    headings: tuple[str, ...] = ()
    anchor: str = ""
    ocr: bool = False


@dataclass(frozen=True, slots=True)
class Findings:
    """Best first. No citations means that nothing was found."""

    citations: tuple[Citation, ...]
    keywords_only: bool


@dataclass(frozen=True, slots=True)
class FaqQuestions:
    """One FAQ entry's question, in each language that it has."""

    key: str | int
    questions: tuple[str, ...]
