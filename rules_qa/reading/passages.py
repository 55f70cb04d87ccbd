"""Makes a book of paragraphs: gives each its headings, its sentences and their boxes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from rules_qa.reading.book import Book, Box, Page, Passage, Sentence
from rules_qa.reading.errors import NoText
from rules_qa.reading.language import detect_language
from rules_qa.reading.lines import Paragraph, Word, enclose
from rules_qa.reading.sentences import LIST_MARKER, MAX_SENTENCE, REMARK, looks_like_title, split_sentences

MAX_HEADING = 200
RUN_IN_RANK = 0.01
EXAMPLE = re.compile(r"\W*((for |in the |in this )?examples?|(ad |per |in questo |nell.)?esempio?|es\.)(?!\w)", re.I)


def make_book(paragraphs: list[Paragraph], pages: tuple[Page, ...]) -> Book:
    paragraphs = [paragraph for paragraph in paragraphs if any(map(str.isalnum, paragraph.text))]
    if all(paragraph.rank for paragraph in paragraphs):
        paragraphs = [replace(paragraph, rank=0) for paragraph in paragraphs]
    if not paragraphs:
        raise NoText
    title = ""
    first, rest = paragraphs[0], paragraphs[1:]
    if any(other.rank for other in rest) and all(first.rank > other.rank for other in rest):
        title, paragraphs = first.text[:MAX_HEADING], rest
    passages = tuple(_passages(paragraphs))
    return Book(passages, pages, detect_language(" ".join(passage.text for passage in passages)), title)


def _passages(paragraphs: list[Paragraph]) -> Iterator[Passage]:
    """A section's captions come after its text, in sections of their own, so that no quote runs through one."""
    above: list[Paragraph] = []
    asides: dict[str, Passage] = {}
    section = sections = 0
    for before, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
        heading = paragraph if paragraph.rank else None if paragraph.aside else _run_in_heading(paragraph)
        if heading and paragraph.rank and not heading.anchor and EXAMPLE.match(heading.text):
            heading = replace(heading, rank=RUN_IN_RANK)  # However large its type, an example opens no chapter.
        if heading and (paragraph.rank or heading.text.isupper()):
            yield from asides.values()
            asides = {}
            above = [*(higher for higher in above if higher.rank > heading.rank), heading]
            section = sections = sections + 1
        if paragraph.aside:
            sections += not (before and before.aside)
            asides.setdefault(paragraph.text, _passage(paragraph, above, sections))
        elif not paragraph.rank or _states_a_rule(paragraph):
            yield _passage(paragraph, [*above, heading] if heading and heading not in above else above, section)
    yield from asides.values()


def _states_a_rule(heading: Paragraph) -> bool:
    """A heading such as "Tower: costs 3 stone" is text to quote as well."""
    return not heading.anchor and bool(re.search(r": .*(\d|,|&)", heading.text))


def _run_in_heading(paragraph: Paragraph) -> Paragraph | None:
    """The words that stand out at the start of a paragraph, up to a colon or a dash. Only capitals head a section."""
    words = paragraph.words[1:] if LIST_MARKER.fullmatch(f"{paragraph.words[0].text} ") else paragraph.words
    for count, word in enumerate(words[:-1][:7], 1):
        lead = words[:count]
        if word.text.endswith((":", ".")) or words[count].text in ("–", "—", "-", ":"):
            text = " ".join(word.text for word in lead).rstrip(":.").partition(" (")[0]
            bold = all(word.bold for word in lead[: len(text.split())]) and not words[-1].bold
            named = text.istitle() and not word.text.endswith(".") and not words[count].text[0].isdigit()
            if (text.isupper() or bold or named) and looks_like_title(text) and not REMARK.match(text):
                return Paragraph((Word(text),), RUN_IN_RANK)
            break
    return None


def _passage(paragraph: Paragraph, above: list[Paragraph], section: int) -> Passage:
    words = [
        replace(word, text=word.text[at : at + MAX_SENTENCE])
        for word in paragraph.words
        for at in range(0, len(word.text), MAX_SENTENCE)
    ]
    texts = [word.text for word in words]
    starts = [0, *accumulate(len(text) + 1 for text in texts)]
    sentences = tuple(
        Sentence(starts[span.start], starts[span.stop] - 1, _line_boxes(words[span.start : span.stop]))
        for span in split_sentences(texts)
    )
    headings = tuple(heading.text.rstrip(":")[:MAX_HEADING] for heading in above)
    anchor = next((heading.anchor for heading in reversed(above) if heading.anchor), "")
    text = " ".join(texts)
    example = any(map(EXAMPLE.match, (text, *headings[-1:])))
    return Passage(text, sentences, headings, anchor, paragraph.ocr, example, section, paragraph.aside)


def _line_boxes(words: list[Word]) -> tuple[Box, ...]:
    rows: list[list[Box]] = []
    for box in (box for word in words for box in word.boxes):
        last = rows[-1][-1] if rows else None
        middle = (box.top + box.bottom) / 2
        if last and last.page == box.page and last.top <= middle <= last.bottom and 0 <= box.right - last.left < 0.5:
            rows[-1].append(box)
        else:
            rows.append([box])
    return tuple(map(enclose, rows))
