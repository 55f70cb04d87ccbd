"""Where a quote lies in its book, in a form short enough for a link, and what that marks on a page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Self

from rules_qa.reading.book import Book, Box, Passage
from rules_qa.retrieval.results import Citation

WORD_GAP = 0.015  # of the page's width


@dataclass(frozen=True, slots=True)
class Span:
    """Offsets into the book's passages, joined by line breaks: the quote, and the key sentence inside it."""

    start: int
    key_start: int
    key_end: int
    end: int

    def __str__(self) -> str:
        return "-".join(map(str, astuple(self)))

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if not re.fullmatch(r"[0-9]{1,8}(-[0-9]{1,8}){3}", text):
            return None
        return cls(*sorted(map(int, text.split("-"))))


@dataclass(frozen=True, slots=True)
class Mark:
    box: Box
    is_key: bool


def whole_text(book: Book) -> str:
    return "\n".join(passage.text for passage in book.passages)


def with_offsets(book: Book) -> Iterator[tuple[int, Passage]]:
    offset = 0
    for passage in book.passages:
        yield offset, passage
        offset += len(passage.text) + 1


def locate(book: Book, citation: Citation) -> Span | None:
    """A book may say the same thing twice, so the place that has the citation's boxes wins."""
    text = whole_text(book)
    starts = (found.start() for found in re.finditer(re.escape(citation.quote), text))
    spans = [Span(at, at + citation.key_start, at + citation.key_end, at + len(citation.quote)) for at in starts]
    if len(spans) > 1:
        spans.sort(key=lambda span: {mark.box for mark in marks_of(book, span)}.isdisjoint(citation.boxes))
    return spans[0] if spans else None


def marks_of(book: Book, span: Span) -> list[Mark]:
    return [
        Mark(box, offset + sentence.start < span.key_end and offset + sentence.end > span.key_start)
        for offset, passage in with_offsets(book)
        if offset < span.end and offset + len(passage.text) > span.start
        for sentence in passage.sentences
        if offset + sentence.start < span.end and offset + sentence.end > span.start
        for box in sentence.boxes
    ]


def blocks_of(marks: Sequence[Mark]) -> list[Box]:
    """The marks of one page, joined where they follow each other in a column."""
    blocks: list[Box] = []
    for box in (mark.box for mark in marks):
        reach = 2 * (box.bottom - box.top)
        near = [block for block in blocks if _adjoin(block, box, reach)]
        blocks = [*(block for block in blocks if block not in near), _around([box, *near])]
    return blocks


def _adjoin(one: Box, other: Box, reach: float) -> bool:
    across = max(one.left, other.left) - min(one.right, other.right)
    down = max(one.top, other.top) - min(one.bottom, other.bottom)
    return down < reach and across < (WORD_GAP if down < 0 else 0)


def _around(boxes: Sequence[Box]) -> Box:
    left, top, right, bottom = zip(*((box.left, box.top, box.right, box.bottom) for box in boxes), strict=True)
    return replace(boxes[0], left=min(left), top=min(top), right=max(right), bottom=max(bottom))
