"""Finds the words of a text on the pages that were printed from it."""

from dataclasses import replace
from difflib import SequenceMatcher

from rules_qa.reading.lines import Paragraph, Sheet, letters_and_digits


def place_on_pages(paragraphs: list[Paragraph], sheets: list[Sheet]) -> list[Paragraph]:
    """What only the print has, such as a table of contents, matches nothing and is passed over."""
    written = [word for paragraph in paragraphs for word in paragraph.words]
    printed = [word for sheet in sheets for line in sheet.lines for word in line.words]
    ours, theirs = ([letters_and_digits(word.text) for word in words] for words in (written, printed))
    for first, other, count in SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks():
        for step in range(count):
            written[first + step] = replace(written[first + step], boxes=printed[other + step].boxes)
    placed = iter(written)
    return [replace(paragraph, words=tuple(next(placed) for _ in paragraph.words)) for paragraph in paragraphs]
