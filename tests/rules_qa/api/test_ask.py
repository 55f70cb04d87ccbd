"""The questions API."""

import pytest

from accounts.models import User
from catalog.models import FaqEntry, Game
from rules_qa.models import Question
from tests.rules_qa.samples import ON_STORMS, STORM, pdf


@pytest.fixture
def post(client, game):
    return lambda body, slug="harbour": client.post(f"/api/v1/games/{slug}/ask/", body, "application/json")


def test_a_citation_has_its_book_page_quote_and_a_link_that_opens_it_highlighted(add_book, post, client):
    add_book(pdf())
    response = post({"question": ON_STORMS, "language": "it"})
    found = response.json()
    best = found["citations"][0]
    assert (found["mode"], found["answer"], best["rulebook"], best["page"]) == (
        "passages",
        None,
        "Regolamento ufficiale",
        2,
    )
    assert STORM in best["quote"]
    assert found["has_rulebook"]
    assert best["url"].startswith("http://testserver/it/")
    assert client.get(best["url"]).context["sheet"].marks
    assert (response.cookies, User.objects.count(), Question.objects.count()) == ({}, 0, 0)


def test_a_book_without_pages_has_a_null_page(add_book, post):
    add_book()
    assert post({"question": ON_STORMS}).json()["citations"][0]["page"] is None


def test_an_faq_entry_answers_in_the_language_that_was_asked_for(game, post):
    FaqEntry.objects.create(
        game=game, question_en=ON_STORMS, answer_en="Home.", question_it="E poi?", answer_it="A casa."
    )
    found = [post({"question": ON_STORMS, **language}).json() for language in ({}, {"language": "it"})]
    assert [(each["mode"], each["answer"]) for each in found] == [("faq", "Home."), ("faq", "A casa.")]


def test_only_public_books_are_searched_even_for_their_owners_browser(add_book, post, anna, client):
    client.force_login(anna)
    book = add_book(owner=anna)
    add_book(pdf(), group=anna.groups.create(name="Club"))
    found = post({"question": ON_STORMS}).json()
    assert (found["mode"], found["citations"], found["has_rulebook"]) == ("none", [], False)
    assert post({"question": ON_STORMS, "rulebook": str(book.pk)}).status_code == 400


def test_one_book_can_be_searched_alone(add_book, post):
    add_book()
    errata = add_book("When a storm comes, a ship may stay.", kind="errata")
    [citation] = post({"question": ON_STORMS, "rulebook": str(errata.pk)}).json()["citations"]
    assert (citation["rulebook_id"], citation["errata"]) == (str(errata.pk), True)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "question"),
        ({"question": "\u200b"}, "question"),
        ({"question": "a\0b"}, "question"),
        ({"question": "x" * 301}, "question"),
        ({"question": ["x"]}, "question"),
        ({"question": "x", "language": "de"}, "language"),
        ({"question": "x", "rulebook": 10**60}, "rulebook"),
        ([], "non_field_errors"),
    ],
)
def test_invalid_input_is_a_400_that_names_the_field(post, body, field):
    response = post(body)
    assert (response.status_code, list(response.json()["errors"])) == (400, [field])


def test_an_unknown_game_or_a_draft_is_not_found(post):
    Game.objects.update(status="draft")
    assert [post({"question": "x"}, slug).status_code for slug in ("harbour", "nothing")] == [404, 404]


def test_the_schema_describes_the_call(client, db):
    schema = client.get("/api/v1/schema/", {"format": "json"}).json()
    assert "429" in schema["paths"]["/api/v1/games/{slug}/ask/"]["post"]["responses"]
    assert {"rulebook", "page", "quote", "url"} <= set(schema["components"]["schemas"]["Citation"]["required"])
