import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption

from rules_qa.reading import tasks
from rules_qa.reading.errors import CutShort, NoText, PasswordProtected, TooLarge, UnsupportedFile
from rules_qa.reading.files import check, first_page_text, kind_of, read_book, render_page
from rules_qa.reading.limits import Limits
from tests.rules_qa.reading.samples import FISHING, IN_PROCESS, MOVING, lines, pdf, read, texts

BOOK = pdf(lines(MOVING), lines(FISHING))


def picture(size=(200, 200), form="PNG"):
    output = io.BytesIO()
    Image.new("RGB", size, "white").save(output, form)
    return output.getvalue()


def test_a_file_is_read_by_its_content_and_reports_progress(tmp_path):
    path = tmp_path / "régles.txt"
    path.write_bytes(BOOK)
    steps = []
    assert texts(read_book([path], lambda *step: steps.append(step))) == [MOVING, FISHING]
    assert steps[-1] == (2, 2)


def test_pages_are_rendered_from_several_threads_at_once():
    with ThreadPoolExecutor(2) as pool:
        pictures = list(pool.map(lambda page: render_page(BOOK, page, 300), read(BOOK).pages))
    assert [Image.open(io.BytesIO(each)).size for each in pictures] == [(300, 400), (300, 400)]
    assert pictures[0] != pictures[1]


def test_the_opening_text_has_the_title_and_the_first_words():
    text = first_page_text(pdf(lines(MOVING), prepare=lambda canvas: canvas.setTitle("River Lanterns")))
    assert text.startswith("River Lanterns\nOn your turn")


def test_a_password_is_named_as_the_cause():
    with pytest.raises(PasswordProtected, match="password"):
        check([pdf(lines(MOVING), encrypt="secret")])


def test_a_pdf_that_only_forbids_copying_is_read():
    assert texts(read(pdf(lines(MOVING), encrypt=StandardEncryption("", "owner", canCopy=0)))) == [MOVING]


def test_a_pdf_with_bytes_before_and_after_it_is_read():
    assert texts(read(b"\r\n" + BOOK + b"\0" * 5000)) == [MOVING, FISHING]


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (BOOK[: len(BOOK) // 2], CutShort),
        (BOOK[: BOOK.rindex(b"startxref")], CutShort),
        (b"%PDF-1.7", CutShort),
        (picture(form="JPEG")[:700], CutShort),
        (b"PK\x03\x04" + bytes(100), UnsupportedFile),
        (bytes(range(256)) * 4, UnsupportedFile),
        (b"<!DOCTYPE html><p>Sign in to download", UnsupportedFile),
        (b"\0\0\0\x18ftypheic" + bytes(50), UnsupportedFile),
        (b"", NoText),
        (b"---\n\n***\n", NoText),
        (pdf([]), NoText),
        (picture(), NoText),
    ],
    ids=range(12),
)
def test_each_kind_of_bad_file_has_its_own_error(content, error):
    with pytest.raises(error):
        read(content)


def test_kinds_are_told_from_the_content():
    assert [kind_of(each) for each in (BOOK, picture(), b"BM is short for Big Meeple.")] == ["pdf", "photo", "text"]


def test_a_text_cannot_be_mixed_with_pages():
    with pytest.raises(UnsupportedFile, match="book of its own"):
        check([picture(), b"Roll the dice."])


@pytest.mark.parametrize(
    ("content", "limits", "limit"),
    [
        (BOOK, Limits(max_pages=1), "pages"),
        (picture(), Limits(max_pixels=10_000), "pixels"),
        (BOOK, Limits(max_characters=50), "characters"),
        (MOVING.encode(), Limits(max_characters=50), "characters"),
    ],
    ids=range(4),
)
def test_a_limit_is_named(content, limits, limit):
    with pytest.raises(TooLarge, match=limit):
        tasks.read_book([content], tasks.Setting(limits, IN_PROCESS.progress))


@pytest.mark.parametrize(
    ("limits", "limit"),
    [(Limits(max_bytes=100), "bytes"), (Limits(seconds=0.01), "time"), (Limits(memory_bytes=2**20), "memory")],
)
def test_the_child_process_is_capped(limits, limit):
    with pytest.raises(TooLarge) as raised:
        read_book([picture((2000, 2000))], limits=limits)
    assert raised.value.detail == limit
