"""Who may read a book, a page, a question and a shared answer."""

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import User
from catalog.models import Game
from rules_qa.models import Question, Rulebook
from tests.rules_qa.samples import pdf


@pytest.fixture(params=["stranger", "player", "administrator"])
def outsider(request, db):
    client = Client()
    if request.param != "stranger":
        client.force_login(User.objects.create_user("bruno", is_superuser=request.param == "administrator"))
    return client


@pytest.fixture
def club(anna, client):
    client.force_login(anna)
    return anna.groups.create(name="Club")


def statuses(client, book):
    return {
        client.get(book.get_absolute_url() + part).status_code for part in ("", "file/", "pages/2/", "pages/2.webp")
    }


def test_a_private_book_is_its_owners_alone(add_book, ask, anna, client, outsider):
    client.force_login(anna)
    book = add_book(pdf(), owner=anna, title="Annas copy")
    assert (statuses(client, book), statuses(outsider, book)) == ({200}, {404})
    tag = client.get(f"{book.get_absolute_url()}pages/2.webp")["ETag"]
    assert outsider.get(f"{book.get_absolute_url()}pages/2.webp", headers={"If-None-Match": tag}).status_code == 404
    assert "Annas copy" not in outsider.get("/en/games/harbour/rules/").text
    assert not ask(by=outsider, book=book.pk).citations.exists()
    assert outsider.post(f"{book.get_absolute_url()}delete/").status_code == 404


def test_a_groups_book_is_for_its_members(add_book, ask, club, client):
    book = add_book(pdf(), group=club)
    assert (statuses(client, book), statuses(Client(), book)) == ({200}, {404})
    assert (ask().mode, ask(by=Client()).mode) == ("passages", "waiting")


def test_one_who_has_left_the_group_no_longer_sees_its_book_in_old_answers(add_book, ask, club, client):
    add_book(pdf(), group=club)
    question = ask()
    club.user_set.clear()
    for address in (question.get_absolute_url(), "/en/questions/"):
        assert "nearest island" not in client.get(address).text


def test_nobody_deletes_a_public_book_from_the_site(add_book, outsider):
    assert outsider.post(f"{add_book().get_absolute_url()}delete/").status_code == 404
    assert Rulebook.objects.count() == 1


def test_a_drafts_books_and_answers_appear_nowhere(add_book, ask, client, admin_client):
    book = add_book(pdf())
    token = ask().share_token
    Game.objects.update(status="draft")
    assert (statuses(client, book), statuses(admin_client, book)) == ({404}, {200})
    for address in ("/en/games/harbour/rules/", "/en/games/harbour/ask/", f"/en/answers/{token}/"):
        assert client.get(address).status_code == 404


def test_a_question_is_its_askers_alone(add_book, ask, outsider):
    add_book()
    address = ask().get_absolute_url()
    assert outsider.get(address).status_code == 404
    assert {outsider.post(address + part).status_code for part in ("rating/", "delete/", "explanation/")} == {404}
    assert "storm" not in outsider.get("/en/questions/").text
    outsider.post("/en/questions/delete/")
    assert Question.objects.count() == 1


def test_a_write_needs_a_post(add_book, ask, anna, client):
    client.force_login(anna)
    book, question = add_book(owner=anna).get_absolute_url(), ask().get_absolute_url()
    writes = [f"{book}delete/", "/en/questions/delete/"]
    writes += [question + part for part in ("rating/", "delete/", "explanation/")]
    assert {client.get(address).status_code for address in writes} == {405}


def test_anyone_with_the_link_reads_a_shared_answer_until_it_is_deleted(add_book, ask, client):
    add_book()
    question = ask()
    link = client.get(question.get_absolute_url()).context["panel"].reply.share_url
    page = Client().get(link).text
    assert "nearest island" in page
    assert str(question.pk) not in page
    client.post(f"{question.get_absolute_url()}delete/")
    assert Client().get(link).status_code == 404


@pytest.mark.parametrize("audience", ["owner", "group"])
def test_an_answer_that_quotes_a_book_that_is_not_public_cannot_be_shared(add_book, ask, anna, club, client, audience):
    add_book(**{audience: anna if audience == "owner" else Group.objects.get(name="Club")})
    question = ask()
    assert question.share_token not in client.get(question.get_absolute_url()).text
    assert Client().get(f"/en/answers/{question.share_token}/").status_code == 404


@pytest.mark.parametrize("page", ["0/", "4/", "4.webp", "9" * 30 + "/"])
def test_a_page_that_the_book_lacks_is_not_found(add_book, client, page):
    assert client.get(f"{add_book(pdf()).get_absolute_url()}pages/{page}").status_code == 404
