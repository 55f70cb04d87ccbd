"""A rulebook's passages under their headings, for reading in the browser."""

from dataclasses import dataclass
from itertools import groupby

from rules_qa.books.spans import Span, with_offsets
from rules_qa.house.texts import Heading
from rules_qa.reading.book import Book, Passage


@dataclass(frozen=True, slots=True)
class Line:
    """A passage, cut in three around the part that is marked. `new_page` is set on the first of each page."""

    before: str
    marked: str
    after: str
    is_example: bool
    starts_quote: bool
    new_page: int | None


@dataclass(frozen=True, slots=True)
class Section:
    headings: list[Heading]
    lines: list[Line]


def sections_of(book: Book, span: Span | None = None, page: int | None = None) -> list[Section]:
    """The whole book, or the passages that start on one page."""
    passages = [each for each in with_offsets(book) if page in (None, each[1].page)]
    sections: list[Section] = []
    anchors = {"", "main", "quote", "assistant", "notices"}  # the page's own
    above: tuple[str, ...] = ()
    last_page = page
    for number, (headings, group) in enumerate(groupby(passages, lambda each: each[1].headings), 1):
        members = list(group)
        anchor = members[0][1].anchor if members[0][1].anchor not in anchors else f"section-{number}"
        anchors.add(anchor)
        opened = [(depth, text) for depth, text in enumerate(headings) if headings[: depth + 1] != above[: depth + 1]]
        has_major = any(section.headings for section in sections)
        titles = [
            Heading(
                text, anchor if depth == len(headings) - 1 else f"{anchor}-{depth}", depth > 0 and (has_major or at > 0)
            )
            for at, (depth, text) in enumerate(opened)
        ]
        sections.append(Section(titles, []))
        for offset, passage in members:
            sections[-1].lines.append(_line(passage, offset, span, passage.page if passage.page != last_page else None))
            last_page = passage.page
        above = headings
    return sections


def _line(passage: Passage, offset: int, span: Span | None, new_page: int | None) -> Line:
    text = passage.text
    start, end = (max(0, span.start - offset), max(0, span.end - offset)) if span else (0, 0)
    starts_quote = span is not None and offset <= span.start < offset + len(text)
    return Line(text[:start], text[start:end], text[end:], passage.example, starts_quote, new_page)
