"""A visitor's history: listing, searching, rating and deleting."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules_qa.answering.history import history_of
from rules_qa.models import Question
from tests.rules_qa.samples import ON_STORMS, REGOLE


@pytest.fixture
def listed(add_book, ask, make_game, client):
    add_book()
    make_game("Azul")
    ask(), ask("Qual è il costo di una lanterna?"), ask("Who starts?", slug="azul")
    return lambda **filters: [question.text for question in client.get("/en/questions/", filters).context["page"]]


def test_the_history_is_kept_without_signing_up_newest_first(listed):
    assert listed() == ["Who starts?", "Qual è il costo di una lanterna?", ON_STORMS]
    assert listed(game="azul") == ["Who starts?"]


def test_the_search_ignores_case_and_accents_and_looks_at_games_and_quotes(listed):
    assert listed(q="QUAL E costo") == ["Qual è il costo di una lanterna?"]
    assert listed(q="azul") == ["Who starts?"]
    assert listed(q="nearest") == [ON_STORMS]
    assert listed(q="%", page="x") == []


def test_deleting_all_takes_only_what_the_list_shows(listed, client):
    assert "2 questions deleted" in client.post("/en/questions/delete/", {"game": "harbour"}, follow=True).text
    assert listed() == ["Who starts?"]


def test_the_number_of_queries_stays_flat(listed, ask, client, django_assert_num_queries):
    with CaptureQueriesContext(connection) as few:
        listed()
    count = len(few)
    for _ in range(5):
        ask()
    with django_assert_num_queries(count):
        listed()


def test_a_rating_can_be_changed_and_taken_back(add_book, ask, client):
    add_book()
    address = f"{ask().get_absolute_url()}rating/"
    for sent, kept in (("yes", True), ("no", False), ("", None)):
        buttons = client.post(address, {"useful": sent}, headers={"HX-Request": "true"}).text
        assert Question.objects.get().useful is kept
        assert buttons.count('aria-pressed="true"') == buttons.count('value=""') == (kept is not None)


def test_a_search_finds_faq_answers_and_ignores_accents_and_the_kind_of_apostrophe(add_book, game, ask):
    game.faq_entries.create(question_en="Who starts?", answer_en="The youngest sailor.")
    start = ask("Who starts?")
    add_book(REGOLE.replace("Vince chi", "Senza parità vince chi"))
    ending = ask("Quando finisce la partita?", language="it")
    found = [list(history_of(start.asker, words)) for words in ("parita", "l'ultima", "SAILOR", "sailor parita")]
    assert found == [[ending], [ending], [start], []]
