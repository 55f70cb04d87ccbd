"""Finding a quote in its book, and marking it on the page."""

import pytest

from rules_qa.books.outline import sections_of
from rules_qa.books.pictures import Sheet
from rules_qa.books.spans import Mark, Span, blocks_of, locate, marks_of
from rules_qa.reading.book import Book, Box, Page, Passage, Sentence
from rules_qa.retrieval.results import Citation


def passage(page, *headings):
    boxes = [Box(page, 0.1, top, 0.9, top + 0.1) for top in (0.1, 0.2)]
    return Passage("Draw one. Play one.", (Sentence(0, 9, boxes[:1]), Sentence(10, 19, boxes[1:])), headings)


BOOK = Book((passage(1, "Turn"), passage(2, "Variants", "Turn")))


def test_a_rule_that_is_printed_twice_is_marked_on_the_page_that_was_cited():
    span = locate(BOOK, Citation("book", "Draw one. Play one.", 10, 19, boxes=(Box(2, 0.1, 0.1, 0.9, 0.2),)))
    assert [(mark.box.page, mark.is_key) for mark in marks_of(BOOK, span)] == [(2, False), (2, True)]
    assert Span.parse(str(span)) == span


@pytest.mark.parametrize("text", ["", "1-2-3", "1-2-3-x", "1-2-3-" + "9" * 5000, "١-٢-٣-٤"])
def test_a_garbled_link_marks_nothing(text):
    assert Span.parse(text) is None


def test_the_outline_gives_each_heading_its_own_anchor_and_marks_the_quote():
    sections = sections_of(BOOK, Span(10, 10, 19, 29))
    headings = [heading for section in sections for heading in section.headings]
    assert [(each.text, each.is_minor) for each in headings] == [("Turn", False), ("Variants", False), ("Turn", True)]
    assert len({heading.anchor for heading in headings}) == 3
    assert [line.marked for section in sections for line in section.lines] == ["Play one.", "Draw one."]


def test_a_quote_that_runs_into_the_next_column_gets_a_frame_in_each():
    lines = [(0.3, 0.80, 0.48, 0.82), (0.1, 0.83, 0.2, 0.85), (0.21, 0.83, 0.47, 0.85), (0.52, 0.1, 0.9, 0.12)]
    marks = [Mark(Box(1, *line), is_key=False) for line in lines]
    assert blocks_of(marks) == [Box(1, 0.1, 0.80, 0.48, 0.85), Box(1, 0.52, 0.1, 0.9, 0.12)]


def test_the_close_up_of_a_fold_out_is_no_wider_than_its_column():
    sheet = Sheet(None, Page(1, width=2400, height=600), [Mark(Box(1, 0.7, 0.4, 0.85, 0.5), is_key=True)])
    assert "--x: 0.6900" in sheet.close_up
    assert "--w: 0.1700" in sheet.close_up
