import pickle
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_qa.reading.book import Book
from rules_qa.retrieval.recent import Recent
from rules_qa.retrieval.results import MAX_CITATIONS, MAX_QUOTE
from rules_qa.retrieval.search import search
from tests.rules_qa.reading.samples import FISHING, MOVING, heading, lines, pdf
from tests.rules_qa.retrieval.books import LANTERNS, key_sentence, searched

BOOK = searched(LANTERNS)


def first(question, *books):
    return search(question, books or [BOOK], None).citations[0]


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("Who is starting?", "The youngest player starts."),
        ("Posso muovermi all’indietro?", "You may never move backwards."),
        ("chi vince in caso di pareggio", "In a tie, the player with the heaviest fish wins."),
        ("sturgoen", "• Sturgeon: 9 points"),
        ("do we mix the draw pile", "Shuffle the deck and deal four cards to each player."),
    ],
    ids=["stem", "italian", "glossary", "typo", "synonym"],
)
def test_the_key_sentence_is_found(question, sentence):
    assert key_sentence(first(question)) == sentence


def sectioned(**sections):
    return searched("".join(f"## {name} {{#{name}}}\n\n{text}\n\n" for name, text in sections.items()))


@pytest.mark.parametrize(
    ("question", "anchor"),
    [("Can I cross the bridge?", "Limits"), ("How many bridges are there?", "Box")],
)
def test_the_passage_has_the_form_that_the_question_asks_for(question, anchor):
    book = sectioned(
        Story="Pilgrims cross the bridge at dawn.",
        Limits="You may not cross the bridge at night.",
        Box="The box holds 4 bridges of painted wood.",
        Turns="Roll the dice and move your lantern.",
    )
    assert first(question, book).anchor == anchor


@pytest.mark.parametrize("question", ["What cards do we start with?", "Con che carte si parte?"])
def test_a_usual_question_finds_the_words_in_which_books_answer_it(question):
    book = sectioned(Turns="Your turn starts with a card from the river.", Setup="Deal four cards to everybody.")
    assert first(question, book).anchor == "Setup"


def test_a_list_item_is_quoted_with_its_lead_in_and_no_other_section():
    citation = first("sturgeon")
    assert citation.quote.endswith("A fish is worth the following:\n• Trout: 2 points\n• Sturgeon: 9 points")
    assert (citation.headings, citation.anchor, citation.page) == (("Fishing",), "fishing", None)


def test_a_quote_is_not_padded_with_the_rule_next_to_it():
    rule = f"A bridge costs two coins. {MOVING} {MOVING}"
    assert first("bridge", searched(f"## Rules\n\n{rule}\n\n{FISHING} {FISHING}")).quote == rule


def test_a_rule_outranks_its_example():
    assert key_sentence(first("move lantern two spaces on my turn")).startswith("On your turn")


def test_a_variant_yields_to_the_usual_rule_unless_it_is_asked_for():
    assert first("When does the game end if the river is empty?").anchor == "end"
    assert first("When does the game end in the flood variant?").anchor == "flood"


def test_a_citation_names_its_book_page_and_boxes():
    pages = [heading("Moving") + lines(MOVING), heading("Fishing") + lines(f"{FISHING} Salmon are rare here.")]
    pages = [page + lines(number, x=300, y=770) for page, number in zip(pages, ("11", "12"), strict=True)]
    citation = first("salmon", BOOK, searched(pdf(*pages), key=7))
    assert (citation.book, citation.page, citation.page_label, citation.ocr) == (7, 2, "12", False)
    assert set(citation.key_boxes) < set(citation.boxes)
    assert pickle.loads(pickle.dumps(citation)) == citation


def test_a_passage_is_given_once_and_in_the_askers_language():
    italian = searched("## Preparazione {#setup}\n\nMescola il mazzo e dai quattro carte a ogni giocatore.", "it")
    books = [BOOK, searched(LANTERNS + "\nSecond printing.", "reprint"), italian]
    for question, key in [("Chi mescola il mazzo?", "it"), ("Who shuffles the deck?", "book")]:
        assert [each.book for each in search(question, books, None).citations if each.anchor == "setup"] == [key]


def test_a_far_better_section_of_the_same_name_wins_in_any_language():
    errata = searched(
        "## Set-up {#setup}\n\nWith five players, each player starts with nine coins, not seven.", "errata"
    )
    rules = searched(
        "## Preparazione {#setup}\n\nMettete il tabellone al centro del tavolo e le monete accanto, dove si vedono."
        "\n\n## Turno {#turn}\n\nNel tuo turno peschi una carta."
    )
    assert first("Con quante monete si comincia in cinque giocatori?", errata, rules).book == "errata"


@pytest.mark.parametrize("question", ["", "???", "What is the capital of France?", "Come si cucina il risotto?"])
def test_nothing_is_found_for_what_is_not_about_the_game(question):
    findings = search(question, [BOOK], None)
    assert (findings.citations, findings.keywords_only) == ((), True)


def test_a_repeated_question_is_remembered_until_the_book_changes():
    assert search("who starts", [BOOK], None) is search("who  starts", [BOOK], None)
    assert "oldest" in first("who starts", searched(LANTERNS.replace("youngest", "oldest"))).quote


def test_the_memory_drops_what_was_used_longest_ago():
    recent = Recent(capacity=2)
    made = []
    for key in "abacab":
        recent.get(key, lambda key=key: made.append(key))
    assert made == list("abcb")


LONG = searched(LANTERNS + "".join(f"\nRule {at} is on the river. {MOVING * (at % 9)}\n" for at in range(30)))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(["river", "lantern", "dadi", "3", "the", "fish"]) | st.text(max_size=5)).map(" ".join))
def test_any_question_gets_at_most_five_unbroken_quotes(question):
    whole = "\n".join(passage.text for passage in Book.from_json(LONG.text).passages)
    citations = search(question, [LONG], None).citations
    assert len(citations) <= MAX_CITATIONS
    for citation in citations:
        assert citation.quote in whole
        assert 0 <= citation.key_start < citation.key_end <= len(citation.quote) <= MAX_QUOTE


def test_searching_by_keywords_loads_no_model():
    script = (
        "import pickle, sys; from rules_qa.retrieval import faq, search, store;"
        "assert search.search('who starts', [pickle.load(sys.stdin.buffer)], None).citations;"
        "print(*{'ctranslate2', 'tokenizers', 'onnxruntime', 'huggingface_hub', 'pypdfium2'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(BOOK), capture_output=True, check=True)
    assert run.stdout.split() == []


GUIDE = replace(
    LONG,
    key="guide",
    text=searched("## Rules\n\n" + "\n\n".join(f"River {at} is wide. Fish swim." for at in range(9))).text,
    is_guide=True,
)


def test_a_guide_is_quoted_by_whole_paragraphs_beside_five_passages_of_other_books():
    citations = search("river", [GUIDE, LONG], None).citations
    assert [each.quote[7:] for each in citations if each.book == "guide"] == [" is wide. Fish swim."] * 5
    assert len(citations) == 10
    assert [each.score for each in citations] == sorted((each.score for each in citations), reverse=True)


def test_the_previous_question_counts_only_when_this_one_leans_on_it():
    findings = search("and backwards?", [BOOK], None, after="How far can I move my lantern?")
    assert (findings.follows_up, findings.citations[0].anchor) == (True, "moving")
    changed = search("Who wins a tie?", [BOOK], None, after="How far can I move my lantern?")
    assert changed == search("Who wins a tie?", [BOOK], None)


def test_a_question_asked_again_does_not_follow_itself():
    assert not search("and backwards?", [BOOK], None, after="Backwards?").follows_up
