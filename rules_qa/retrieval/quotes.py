"""Grows a window into a quote that can be read alone, and cites it."""

from rules_qa.retrieval.index import Index
from rules_qa.retrieval.results import MAX_QUOTE, Citation
from rules_qa.retrieval.windows import Cut


def grow(cut: Cut, span: range, taken: set[int]) -> range:
    while True:
        wider = [
            range(min(at, span.start), max(at + 1, span.stop))
            for at in (span.stop, span.start - 1)
            if cut.same_section(at, span.start) and at not in taken
        ]
        fitting = [each for each in wider if cut.length(each) <= MAX_QUOTE]
        if not fitting:
            return span
        span = fitting[0]


def cite(book: str | int, index: Index, span: range, key: int) -> Citation:
    units = [index.cut.units[at] for at in span]
    boxes = tuple(box for unit in units for box in unit.sentence.boxes)
    page = boxes[0].page if boxes else None
    key_unit, key_end = index.cut.units[key], index.cut.length(range(span.start, key + 1))
    return Citation(
        book=book,
        quote=index.cut.text(span),
        key_start=key_end - len(key_unit.text),
        key_end=key_end,
        page=page,
        page_label=index.labels[page] if page else "",
        boxes=boxes,
        key_boxes=key_unit.sentence.boxes,
        headings=key_unit.passage.headings,
        anchor=key_unit.passage.anchor,
        ocr=any(unit.passage.ocr for unit in units),
    )
