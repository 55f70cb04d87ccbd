"""Lays a book's sentences in a row, and cuts them into the overlapping windows that are searched."""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rules_qa.reading.book import Book, Passage, Sentence

WINDOW = 300
SHORT_ITEM = 160


@dataclass(frozen=True, slots=True)
class Unit:
    """One sentence of a book, with its paragraph."""

    passage: Passage
    sentence: Sentence

    @property
    def text(self) -> str:
        return self.passage.text[self.sentence.start : self.sentence.end]

    @property
    def headings(self) -> str:
        return " ".join(self.passage.headings[-2:])

    @property
    def opens_paragraph(self) -> bool:
        return self.sentence.start == 0


class Cut:
    """A window is a range of sentences within one section. In a guide, it is one whole paragraph."""

    def __init__(self, book: Book, is_guide: bool = False) -> None:
        self.is_guide = is_guide
        self.units = [Unit(passage, sentence) for passage in book.passages for sentence in passage.sentences]
        changes = (
            second.opens_paragraph if is_guide else _changes_topic(first, second)
            for first, second in pairwise(self.units)
        )
        self._topics = list(accumulate(changes, initial=0))
        self.windows = self._windows(math.inf if is_guide else WINDOW)

    def text(self, span: range) -> str:
        return "".join(("\n" if self.units[at].opens_paragraph else " ") + self.units[at].text for at in span)[1:]

    def length(self, span: range) -> int:
        return sum(self.units[at].sentence.end - self.units[at].sentence.start + 1 for at in span) - 1

    def same_section(self, first: int, second: int) -> bool:
        """True when no heading stands between two sentences, be it on a line of its own or run into a paragraph."""
        first, second = sorted((first, second))
        return first >= 0 and second < len(self.units) and self._topics[first] == self._topics[second]

    def sentences(self, span: range) -> list[str]:
        return [self.units[at].text for at in span]

    def heading(self, span: range) -> str:
        """What the models read before a text: its nearest heading often names what the sentences only call "it"."""
        first = self.units[span.start]
        heading = " ".join(first.passage.headings[-1:])
        return f"{heading}: " if heading not in first.text[: len(heading) + 5] else ""

    def embedded_texts(self) -> list[str]:
        return [self.heading(range(at, at + 1)) + unit.text for at, unit in enumerate(self.units)]

    def _windows(self, longest: float) -> list[range]:
        windows: list[range] = []
        for first in range(len(self.units)):
            last = first + 1
            while self.same_section(first, last) and self.length(range(first, last + 1)) <= longest:
                last += 1
            if not windows or last > windows[-1].stop:
                windows.append(range(first, last))
        return windows


def _changes_topic(first: Unit, second: Unit) -> bool:
    before, after = first.passage, second.passage
    if before.section != after.section:
        return True
    # A short paragraph with a name of its own is an item of a list, and is read with the others.
    run_in = before.headings != after.headings and len(after.headings) >= len(before.headings)
    return run_in and not before.text.endswith(":") and max(len(before.text), len(after.text)) > SHORT_ITEM
