import pytest

from rules_qa.house.texts import house_text
from rules_qa.reading.book import Book
from rules_qa.retrieval import store
from rules_qa.retrieval.results import SearchedBook, Vectors
from rules_qa.retrieval.search import search
from rules_qa.retrieval.vectors import embed_book
from tests.rules_qa.retrieval.books import LANTERNS, key_sentence, searched

HOUSE_QUESTIONS = {
    "deuce.en": [
        ("How many cards do we start with?", "setup"),
        ("Posso mettere una carta sulla pila di un altro?", "playing"),
        ("c'è un massimo di carte in mano", "drawing"),
        ("We have the same total, can I still finish?", "going-out"),
        ("è finito il mazzo che si fa", "empty-deck"),
        ("Col jolly devo dire un colore?", "rainbow"),
        ("can i skip my go", "passing"),
    ],
    "titus.it": [
        ("Can I check the other side of my own coin?", "memory"),
        ("Can he say no to a swap?", "swap"),
        ("quante azioni posso fare di fila", "extra-actions"),
        ("Do I lose points when someone robs my set?", "scoring"),
        ("does 19 wrap round to 1?", "rows"),
        ("a pari punti chi vince", "winning"),
    ],
}


@pytest.fixture(scope="module")
def lanterns(real_models):
    return searched(LANTERNS, models=real_models)


def test_questions_on_the_house_rulebooks_find_their_sections(real_models):
    ranks = {}
    for name, questions in HOUSE_QUESTIONS.items():
        book = searched(house_text(*name.split(".")).markdown.encode(), models=real_models)
        for question, anchor in questions:
            anchors = [citation.anchor for citation in search(question, [book], real_models).citations]
            ranks[question] = anchors.index(anchor) + 1 if anchor in anchors else None
    assert None not in ranks.values(), ranks
    assert list(ranks.values()).count(1) >= 9, ranks


def test_meaning_finds_what_shares_no_word(real_models, lanterns):
    question = "Can my lamp retrace its path?"
    findings = search(question, [lanterns], real_models)
    assert (findings.citations[0].anchor, findings.keywords_only) == ("moving", False)
    assert search(question, [lanterns], None).citations == ()


def test_a_question_that_the_book_does_not_settle_is_doubted_and_still_gets_passages(real_models, lanterns):
    settled, open_ = (
        search(each, [lanterns], real_models) for each in ("Who starts?", "Can we trade fish with each other?")
    )
    assert (settled.maybe_silent, open_.maybe_silent, bool(open_.citations)) == (False, True, True)


def test_a_follow_up_is_read_with_the_question_before_it(real_models, lanterns):
    findings = search("e quante?", [lanterns], real_models, after="chi distribuisce le carte?")
    assert (findings.follows_up, findings.citations[0].anchor) == (True, "setup")


@pytest.mark.parametrize("adapter", ["", "-0123abcd"])
def test_an_earlier_versions_models_still_answer_and_never_doubt(real_models, tmp_path, adapter):
    for model in store.MODELS:
        (tmp_path / f"{model.untrained_name}{adapter}").symlink_to(model.copies(real_models)[0])
    findings = search("Can we trade fish with each other?", [searched(LANTERNS, models=tmp_path)], tmp_path)
    assert (findings.citations[0].anchor, findings.keywords_only, findings.maybe_silent) == ("fishing", False, False)


def test_a_book_or_a_question_of_small_words_alone_is_searched(real_models, lanterns):
    wordless = searched("It is so.", "wordless", real_models)
    assert search("Is it so?", [wordless, lanterns], real_models).citations[0].book == "wordless"


@pytest.mark.parametrize("question", ["Who won the World Cup in 2006?", "Che tempo fa domani a Roma?", "asdf qwerty"])
def test_nothing_is_found_for_what_is_not_about_the_game(real_models, lanterns, question):
    assert search(question, [lanterns], real_models).citations == ()


@pytest.mark.parametrize("vectors", [None, ("an older model", bytes(384)), ("", b"cut")])
def test_a_book_without_usable_vectors_is_still_searched_beside_others(real_models, lanterns, vectors):
    vectors = vectors and Vectors(vectors[0] or store.vectors_name(real_models), vectors[1])
    errata = SearchedBook("errata", searched("A salmon is worth 7 points.").text, vectors)
    citation = search("How much is a salmon worth?", [lanterns, errata], real_models).citations[0]
    assert (citation.book, key_sentence(citation)) == ("errata", "A salmon is worth 7 points.")


def test_embedding_names_its_model_and_reports_progress(real_models):
    steps = []
    vectors = embed_book(Book.from_json(searched("It is so.").text), real_models, lambda *step: steps.append(step))
    assert (vectors.model, steps) == (store.MODEL_NAME, [(1, 1)])
