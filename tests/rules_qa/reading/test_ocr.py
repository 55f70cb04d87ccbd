import io

import pytest
from PIL import Image

from rules_qa.reading import pdfs, tasks
from rules_qa.reading.text_layer import is_garbled
from tests.rules_qa.reading.samples import FISHING, HEIGHT, IN_PROCESS, MOVING, WIDTH, lines, pdf, read, texts

RULE = "Chi ha più città può pescare, perché è il primo."
ORIENTATION = 0x0112


def scan_of(text):
    page = pdfs.draw_page(pdfs.open_pdf(pdf(lines(text, size=14, width=28))), 0, 4 * WIDTH * HEIGHT)
    return page.crop((50, 80, 600, 400))


def saved(picture, form="JPEG", **options):
    output = io.BytesIO()
    picture.save(output, form, **options)
    return output.getvalue()


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_photo_is_read_with_its_accents_however_it_was_held(turn):
    photo = saved(scan_of(RULE).rotate(turn + 2, expand=True, fillcolor="white", resample=Image.Resampling.BICUBIC))
    book = read(photo)
    [passage] = book.passages
    assert (passage.text, passage.ocr, book.language, book.pages[0].turn) == (RULE, True, "it", turn)

    shown = Image.open(io.BytesIO(tasks.render_page(photo, book.pages[0], 400, IN_PROCESS))).convert("L")
    left, top, _, _ = shown.point(lambda level: 255 * (level < 128)).getbbox()
    box = passage.sentences[0].boxes[0]
    assert (box.left * shown.width, box.top * shown.height) == pytest.approx((left, top), abs=10)


def test_several_photos_are_the_pages_of_one_book_and_exif_is_obeyed():
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    book = read(
        saved(scan_of(RULE).rotate(90, expand=True), exif=exif), saved(scan_of("Vince chi ha più pesci."), "PNG")
    )
    assert [(passage.text, passage.page) for passage in book.passages] == [(RULE, 1), ("Vince chi ha più pesci.", 2)]
    assert [(page.file, page.turn) for page in book.pages] == [(0, 0), (1, 0)]


def test_only_the_scanned_pages_of_a_book_go_through_ocr(monkeypatch):
    monkeypatch.setattr("rules_qa.reading.ocr.READING_PIXELS", 200_000)
    book = read(pdf(lines(f"{MOVING} {FISHING}")), saved(scan_of(RULE), "PDF"))
    assert texts(book) == [f"{MOVING} {FISHING}", RULE]
    assert [passage.ocr for passage in book.passages] == [page.ocr for page in book.pages] == [False, True]


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        (MOVING * 3, False),
        (RULE * 6, False),
        ("Каждый игрок берёт пять карт и кладёт одну на стол. " * 5, False),
        ("Trout 12 points, 3 x 4 = 12; " * 12, False),
        ("\ufffd\ufffd\ufffd \ufffd\ufffd\ufffd\ufffd a " * 9, True),
        ("".join(chr(ord(letter) + 1) if letter.isalpha() else letter for letter in (MOVING + FISHING)), True),
        ("2%,(77,92 '(/ *,2&2 " * 12, True),
    ],
    ids=range(7),
)
def test_a_garbled_layer_is_told_from_text(text, garbled):
    assert is_garbled(text) == garbled
