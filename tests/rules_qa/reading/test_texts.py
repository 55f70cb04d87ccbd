import codecs
import pickle
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_qa.reading.book import Book
from rules_qa.reading.errors import ReadingError
from rules_qa.reading.language import detect_language
from rules_qa.reading.sentences import MAX_SENTENCE
from tests.rules_qa.reading.samples import FISHING, MOVING, lines, pdf, read, texts

MARKDOWN = """# Lanterne

## Il turno {#turn}

Puoi muovere **più** lanterne, purché l’acqua
sia calma. Poi è il turno di chi siede a sinistra.

> **Esempio.** Anna muove di due.

### La pesca {#fishing}

1. Tira i [dadi](#dice).
2. Prendi un pesce.

| Pesce | Punti |
|---|---|
| Trota | 2 |
"""


def sentences(passage):
    return [passage.text[sentence.start : sentence.end] for sentence in passage.sentences]


def test_markdown_gives_plain_passages_with_headings_and_anchors():
    book = read(MARKDOWN.encode())
    assert (book.title, book.language, book.pages) == ("Lanterne", "it", ())
    assert sentences(book.passages[0]) == [
        "Puoi muovere più lanterne, purché l’acqua sia calma.",
        "Poi è il turno di chi siede a sinistra.",
    ]
    assert [(each.text, each.headings, each.anchor, each.example) for each in book.passages[1:]] == [
        ("Esempio. Anna muove di due.", ("Il turno",), "turn", True),
        ("1. Tira i dadi.", ("Il turno", "La pesca"), "fishing", False),
        ("2. Prendi un pesce.", ("Il turno", "La pesca"), "fishing", False),
        ("Pesce | Punti", ("Il turno", "La pesca"), "fishing", False),
        ("Trota | 2", ("Il turno", "La pesca"), "fishing", False),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        *(MARKDOWN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac_roman")),
        codecs.BOM_UTF16_BE + MARKDOWN.encode("utf-16-be"),
        MARKDOWN.replace("\n", "\r\n").encode(),
        MARKDOWN.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", MARKDOWN).encode(),
        f"---\ntitle: x\n---\n{MARKDOWN}".encode(),
    ],
    ids=range(11),
)
def test_a_text_reads_the_same_however_it_was_saved(saved):
    assert read(saved) == read(MARKDOWN.encode())


def test_plain_text_has_headings_and_whole_paragraphs():
    wrapped = MOVING.replace(" along", "\nalong")
    book = read(f"Moving\n{wrapped}\n\nFishing\n\n{FISHING}\n- Trout are light.\n- Pike are heavy.".encode())
    assert texts(book) == [MOVING, FISHING, "- Trout are light.", "- Pike are heavy."]
    assert [passage.headings[-1] for passage in book.passages[:2]] == ["Moving", "Fishing"]


def test_abbreviations_and_list_numbers_do_not_end_a_sentence():
    [passage] = read(b"1. Take a big fish from the pond (e.g. Pike, see p. 4). Then pass the dice on.").passages
    assert sentences(passage) == ["1. Take a big fish from the pond (e.g. Pike, see p. 4).", "Then pass the dice on."]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([*"#*|>-.:\n ", "\n\n", "Word", "più ", "1. ", "x" * 450, "and so on, " * 30])))
def test_sentences_tile_their_passage_and_can_be_quoted(pieces):
    try:
        book = read("".join(pieces).encode())
    except ReadingError as error:
        book = Book((), title=error.code)
    assert book.passages or book.title == "no_text"
    for passage in book.passages:
        assert " ".join(sentences(passage)) == passage.text
        assert all(0 < len(sentence) <= MAX_SENTENCE for sentence in sentences(passage))


def test_a_book_survives_json_and_pickle():
    book = read(pdf(lines(MOVING)))
    assert Book.from_json(book.to_json()) == Book.from_json(book.to_json().decode()) == book
    assert pickle.loads(pickle.dumps(book)) == book


def test_the_first_stored_format_still_opens_and_a_later_one_is_refused():
    stored = '{"format":1,"book":{"passages":[{"text":"Go.","sentences":[{"start":0,"end":3}]}],"language":"en"}}'
    assert texts(Book.from_json(stored)) == ["Go."]
    with pytest.raises(ValueError, match="format 2"):
        Book.from_json('{"format":2,"book":[]}')


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (MOVING, "en"),
        ("Quante carte si pescano?", "it"),
        ("Cada jugador roba una carta y la pone en el centro de la mesa para los demás.", ""),
        ("1 2 3", ""),
    ],
)
def test_language(text, language):
    assert detect_language(text) == language
