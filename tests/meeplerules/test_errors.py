"""What every response has in common: its language, its policy, and the shape of an error."""

import pytest

from catalog.slugs import change_slug

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("accepted", "home"), [("", "/it/"), ("de", "/it/"), ("en-GB,en", "/en/"), ("it-CH", "/it/")])
def test_the_root_follows_the_browsers_language(client, accepted, home):
    assert client.get("/", headers={"accept-language": accepted}).url == home


def test_the_language_switch_stays_on_the_page(client):
    assert 'href="/en/games/?q=dama"' in client.get("/it/games/?q=dama").text


@pytest.mark.parametrize(("language", "title"), [("it", "Manca un pezzo"), ("en", "This piece is missing")])
def test_a_missing_page_speaks_the_readers_language(client, language, title):
    page = client.get(f"/{language}/nothing/")
    assert page.status_code == 404
    assert f"<h1>{title}</h1>" in page.text


def test_an_error_reaches_htmx_as_a_notice_and_the_api_as_json(client):
    notice = client.get("/it/nothing/", headers={"hx-request": "true"})
    assert (notice["HX-Retarget"], "<html" in notice.text) == ("#notices", False)
    assert "nothing at this address" in client.get("/api/v1/nothing/").json()["detail"]


def test_the_pages_under_a_renamed_game_follow_it(client, make_game):
    change_slug(make_game(), "deuce-1985")
    assert client.get("/it/games/deuce/play/?with=device").url == "/it/games/deuce-1985/play/?with=device"


def test_an_unknown_host_is_told_what_to_set(client):
    refusal = client.get("/en/", headers={"host": "games.example.org"})
    assert refusal.status_code == 400
    assert "MEEPLERULES_URL" in refusal.text


def test_scripts_come_only_from_the_site(client):
    assert "script-src 'self'" in client.get("/it/")["Content-Security-Policy"].split("; ")


def test_the_api_sets_no_cookie(client, make_game):
    make_game(rules_key="deuce")
    created = client.post("/api/v1/tables/", {"game": "deuce", "seats": ["human"] * 2}, "application/json")
    assert (created.status_code, dict(created.cookies)) == (201, {})


@pytest.mark.parametrize("body", [b"{", b'{"game": "\\ud800"}', b"\xff\xfe", b"[" * 100_000], ids=range(4))
def test_broken_json_is_a_400_with_a_detail(client, body):
    refusal = client.post("/api/v1/tables/", body, "application/json")
    assert refusal.status_code == 400
    assert "not valid JSON" in refusal.json()["detail"]
