import io

import pytest
from PIL import Image

from rules_qa.reading import tasks
from tests.rules_qa.reading.samples import FISHING, HEIGHT, IN_PROCESS, MOVING, WIDTH, heading, lines, pdf, read, texts


def test_columns_are_read_in_order_when_the_right_one_is_drawn_first():
    assert texts(read(pdf(lines(FISHING, x=320) + lines(MOVING)))) == [MOVING, FISHING]


def test_columns_are_read_in_order_when_drawn_row_by_row():
    rows = sorted(lines(MOVING, width=30) + lines(FISHING, x=230, width=30), key=lambda row: row[1])
    assert texts(read(pdf(rows))) == [MOVING, FISHING]


def test_a_wide_paragraph_parts_the_columns_above_it_from_those_below():
    wide = "The river runs from the spring at the top of the board to the sea at its foot, and never the other way."
    page = [
        *lines("Upper left is the first rule of all."),
        *lines("Upper right is the second rule.", x=320),
        *lines(wide, y=200, width=120),
        *lines("Lower left is the fourth rule here.", y=300),
        *lines("Lower right is the last rule of all.", x=320, y=300),
    ]
    openings = [text[:11] for text in texts(read(pdf(page)))]
    assert openings == ["Upper left ", "Upper right", "The river r", "Lower left ", "Lower right"]


def test_hyphens_are_joined_unless_the_book_spells_the_word_with_one():
    text = "Deal one face-up card to each of the oppo-\nnents, and lay another card face-\nup beside the deck."
    assert texts(read(pdf(lines(text)))) == [
        "Deal one face-up card to each of the opponents, and lay another card face-up beside the deck."
    ]


def test_a_compound_keeps_the_hyphen_at_which_it_is_broken():
    assert texts(read(pdf(lines("Now turn over one of the black-and-\nwhite cards.")))) == [
        "Now turn over one of the black-and-white cards."
    ]


def test_passages_keep_their_headings():
    page = heading("Your Turn", size=18, y=110) + heading("Moving", y=140) + lines(MOVING, y=160)
    page += heading("Fishing", y=210) + lines(FISHING, y=230) + heading("The End", size=18, y=290)
    book = read(pdf(page + lines("The game ends when the river is empty.", y=310)))
    assert [each.headings for each in book.passages] == [
        ("Your Turn", "Moving"),
        ("Your Turn", "Fishing"),
        ("The End",),
    ]


def test_a_heading_run_into_its_paragraph_heads_the_next_ones_too():
    book = read(pdf(lines(f"MOVING: {MOVING}") + lines(FISHING, y=160)))
    assert [passage.headings for passage in book.passages] == [("MOVING",), ("MOVING",)]
    assert book.passages[0].text.startswith("MOVING: On your turn")


def test_a_warning_in_capitals_is_text_and_no_heading():
    warning = "NOBODY MAY EVER MOVE A LANTERN BACK UP THE RIVER OR FISH TWICE IN ONE TURN."
    book = read(pdf(lines(warning, width=30) + lines(MOVING, y=160)))
    assert [(passage.text, passage.headings) for passage in book.passages] == [(warning, ()), (MOVING, ())]


def furnished(body, number):
    head = lines("River Lanterns rules", y=30) + lines(str(number), x=300, y=770)
    return head + body + lines(f"lanterns_v3.indd {number} 12/03/2021 10:15", y=792, size=6)


def test_running_heads_and_printers_lines_are_dropped_and_printed_numbers_kept():
    book = read(pdf(furnished(lines(MOVING), 7), furnished(lines(FISHING), 8)))
    assert texts(book) == [MOVING, FISHING]
    assert [(page.number, page.label) for page in book.pages] == [(1, "7"), (2, "8")]


def test_a_printed_number_that_is_the_pdfs_own_is_no_label():
    book = read(pdf(furnished(lines(MOVING), 1), furnished(lines(FISHING), 2)))
    assert [page.label for page in book.pages] == ["", ""]


def test_a_rule_over_a_page_break_stays_whole_past_a_caption():
    first = lines("If two lanterns meet on the same space of the river, the", y=600) + lines("Figure 2", x=400, y=680)
    book = read(pdf(furnished(first, 1), furnished(lines("brighter one moves on."), 2)))
    rule = book.passages[0]
    assert rule.text == "If two lanterns meet on the same space of the river, the brighter one moves on."
    assert (rule.page, rule.sentences[0].boxes[-1].page) == (1, 2)
    assert [passage.text for passage in book.passages if passage.aside] == ["Figure 2"]


def test_a_symbol_is_not_read_as_a_letter():
    page = [*lines("Pay one coin"), (110, 100, "✹", "ZapfDingbats", 10), *lines("to cross the bridge.", x=122)]
    assert texts(read(pdf(page))) == ["Pay one coin to cross the bridge."]


def test_text_outside_the_page_is_not_read():
    assert texts(read(pdf(lines(MOVING) + lines(FISHING, x=WIDTH + 50)))) == [MOVING]


def test_the_rows_of_a_table_keep_their_figures():
    page = lines(FISHING, y=120)
    for row, (fish, points) in enumerate([("Trout", "2"), ("Pike", "5"), ("Sturgeon", "9")]):
        page += lines(fish, y=160 + 14 * row) + lines(points, x=280, y=160 + 14 * row)
    assert texts(read(pdf(page)))[1:] == ["Trout 2", "Pike 5", "Sturgeon 9"]


def sideways(canvas):
    canvas.translate(HEIGHT - 20, 100)
    canvas.rotate(90)


@pytest.mark.parametrize(
    "prepare",
    [
        lambda canvas: None,
        lambda canvas: canvas.setPageRotation(180),
        lambda canvas: canvas.setCropBox((30, 400, 500, 750)),
        sideways,
    ],
    ids=["plain", "rotated", "cropped", "sideways"],
)
def test_boxes_cover_the_ink_on_the_rendered_page(prepare):
    content = pdf(lines(f"{MOVING} {FISHING}", y=300), prepare=prepare)
    book = read(content)
    picture = Image.open(io.BytesIO(tasks.render_page(content, book.pages[0], 500, IN_PROCESS))).convert("L")
    ink = picture.point(lambda level: 255 * (level < 160)).getbbox()
    boxes = [box for sentence in book.passages[0].sentences for box in sentence.boxes]
    edges = [
        min(box.left for box in boxes) * picture.width,
        min(box.top for box in boxes) * picture.height,
        max(box.right for box in boxes) * picture.width,
        max(box.bottom for box in boxes) * picture.height,
    ]
    assert edges == pytest.approx(ink, abs=5)
    assert ink[2] - ink[0] > ink[3] - ink[1], "the text runs across the picture"


def test_a_printed_book_has_the_markdowns_anchors_and_the_pdfs_pages():
    markdown = f"# Lanterns\n\n## Moving {{#moving}}\n\n{MOVING}\n\n## Fishing {{#fishing}}\n\n{FISHING}\n"
    contents = lines("Moving 2\nFishing 3")
    printed = pdf(contents, heading("Moving") + lines(MOVING), heading("Fishing") + lines(FISHING))
    book = tasks.read_printed(markdown.encode(), printed, IN_PROCESS)
    assert [(each.text, each.anchor, each.page) for each in book.passages] == [
        (MOVING, "moving", 2),
        (FISHING, "fishing", 3),
    ]


def sections(*titles):
    """One page with a rule under each (title, size)."""
    rows = [(title, size, 110 + 90 * at) for at, (title, size) in enumerate(titles)]
    return [row for title, size, y in rows for row in heading(title, size=size, y=y) + lines(MOVING, y=y + 20)]


def test_headings_of_nearly_one_size_are_of_one_level():
    book = read(pdf(sections(("Moving", 15), ("Fishing", 14), ("Nets", 11))))
    assert [each.headings for each in book.passages] == [("Moving",), ("Fishing",), ("Fishing", "Nets")]


def test_an_example_in_large_type_opens_no_chapter():
    book = read(pdf(sections(("Your Turn", 14), ("Example of Play", 18), ("Nets", 11))))
    assert [(each.headings, each.example) for each in book.passages[1:]] == [
        (("Your Turn", "Example of Play"), True),
        (("Your Turn", "Nets"), False),
    ]


def test_a_heading_stands_over_a_lettered_item():
    book = read(pdf(heading("Special Cases", size=11.5, y=146) + lines(f"a) {MOVING}", y=160, size=10.5)))
    assert [each.headings for each in book.passages] == [("Special Cases",)]


def test_an_or_between_two_choices_is_no_heading():
    book = read(pdf(sections(("YOUR TURN", 14), ("OR", 14))))
    assert {each.headings for each in book.passages} == {("YOUR TURN",)}
