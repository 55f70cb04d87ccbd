"""Drops what is printed around a book's text: running heads, printers' lines and page numbers, which become labels."""

import re
from collections import Counter
from dataclasses import replace

from rules_qa.reading.lines import Line, Sheet, letters_and_digits

MARGIN = 0.12
PRINTERS_LINE = re.compile(r"\.(indd|qxd|qxp|pmd|p65)\b|\d\d?[/.-]\d\d?[/.-]\d{2,4},?\s+\d\d?[:.]\d\d", re.I)
PAGE_NUMBER = re.compile(r"\W*(?:p(?:age|agina|ag)?\.?\s*)?(\d{1,3})(?:\s*(?:/|of|di)\s*\d{1,3})?\W*", re.I)
EDGE_NUMBER = re.compile(r"^(\d{1,3})\b|\b(\d{1,3})$")


def strip_furniture(sheets: list[Sheet]) -> list[Sheet]:
    repeats = Counter(key for sheet in sheets for key in {_key(line) for line in sheet.lines if _in_margin(line)})
    needed = 2 if len(sheets) <= 4 else 3

    def is_running(line: Line) -> bool:
        return _in_margin(line) and repeats[_key(line)] >= needed and _stands_apart(line)

    numbers = [_numbers(sheet, [line for line in sheet.lines if is_running(line)]) for sheet in sheets]
    stripped = []
    for sheet, label in zip(sheets, _labels(sheets, numbers), strict=True):
        lines = tuple(
            line
            for line in sheet.lines
            if not (is_running(line) or PRINTERS_LINE.search(line.text) or _page_number(line) is not None)
        )
        stripped.append(Sheet(replace(sheet.page, label="" if label == str(sheet.page.number) else label), lines))
    return stripped


def _in_margin(line: Line) -> bool:
    box = line.box
    return box.top < MARGIN * 0.8 or box.bottom > 1 - MARGIN


def _stands_apart(line: Line) -> bool:
    """A sentence of the rules that happens to open or close several pages is not a running head."""
    return not line.text.endswith((".", ",")) or bool(re.search(r"©|\(c\)|reserved|riservat|www\.", line.text, re.I))


def _key(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "", letters_and_digits(line.text)), round(line.box.top * 25)


def _page_number(line: Line) -> int | None:
    found = PAGE_NUMBER.fullmatch(line.text)
    return int(found[1]) if found and _in_margin(line) else None


def _numbers(sheet: Sheet, running: list[Line]) -> set[int]:
    alone = {number for line in sheet.lines if (number := _page_number(line)) is not None}
    heads = [line.text for line in running if not PRINTERS_LINE.search(line.text)]
    return alone | {int(found[0]) for text in heads for found in EDGE_NUMBER.finditer(text)}


def _labels(sheets: list[Sheet], numbers: list[set[int]]) -> list[str]:
    """A number is a page's own when a page nearby keeps step with it: by one, or by two where pages are spreads."""

    def in_step(position: int, number: int, step: int) -> bool:
        near = range(max(0, position - 2), min(len(sheets), position + 3))
        return any(number + (other - position) * step in numbers[other] for other in near if other != position)

    labels = []
    for position, found in enumerate(numbers):
        spreads = [n for n in sorted(found) if n + 1 in found and in_step(position, n, 2)]
        singles = [n for n in sorted(found) if in_step(position, n, 1)]
        page = sheets[position].page
        if not singles and len(found) == 1 and page.ocr and len({sheet.page.file for sheet in sheets}) == len(sheets):
            singles = list(found)  # People photograph the pages that they need, not all in a row.
        labels.append(f"{spreads[0]}–{spreads[0] + 1}" if spreads else str(singles[0]) if singles else "")
    return labels
