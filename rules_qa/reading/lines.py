"""Words, lines and paragraphs: what every kind of file is turned into on its way to passages."""

import unicodedata
from dataclasses import dataclass

from rules_qa.reading.book import Box, Page


@dataclass(frozen=True, slots=True)
class Word:
    """A word has two boxes when a hyphen splits it over two lines, and none in a book without pages."""

    text: str
    boxes: tuple[Box, ...] = ()
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """Its edges are measured along its own direction of writing, in the unit of `size`, which is that of its type."""

    words: tuple[Word, ...]
    left: float
    top: float
    right: float
    bottom: float
    size: float

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def box(self) -> Box:
        return enclose([box for word in self.words for box in word.boxes])

    @property
    def bold(self) -> bool:
        return all(word.bold for word in self.words if any(map(str.isalpha, word.text)))


@dataclass(frozen=True, slots=True)
class Sheet:
    """One page and its lines, in the order in which the file draws them."""

    page: Page
    lines: tuple[Line, ...]

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A heading has a `rank` above 0, and rules the paragraphs up to the next heading of at least that rank."""

    words: tuple[Word, ...]
    rank: float = 0
    anchor: str = ""
    ocr: bool = False
    aside: bool = False  # A caption or label, which does not carry on the text around it.

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def enclose(boxes: list[Box]) -> Box:
    return Box(
        boxes[0].page,
        min(box.left for box in boxes),
        min(box.top for box in boxes),
        max(box.right for box in boxes),
        max(box.bottom for box in boxes),
    )


def box_around(page: int, xs: list[float], ys: list[float]) -> Box:
    """The box around some points, cut to the page."""
    return Box(page, *(round(min(max(edge, 0.0), 1.0), 4) for edge in (min(xs), min(ys), max(xs), max(ys))))


def turned(x: float, y: float, turn: int) -> tuple[float, float]:
    """Where a point, in fractions of a picture, lies once that is turned clockwise."""
    return {0: (x, y), 90: (1 - y, x), 180: (1 - x, 1 - y), 270: (y, 1 - x)}[turn]


def letters_and_digits(text: str) -> str:
    """A text without case, accents, spaces or punctuation, for telling whether two are the same."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
