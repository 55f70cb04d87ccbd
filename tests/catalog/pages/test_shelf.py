import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.signals import collecting_data
from catalog import shelves
from catalog.models import Game, ShelfItem
from catalog.player_counts import as_bits
from tests.catalog.pages.conftest import Shown

EXPORT = b"""objectname,objectid,own,yearpublished
Titus,1105,1,2000
Nero,77,0,2001
Lost <b>Game</b>,999999,1,1999
"""


def upload(client, content):
    return client.post("/en/shelf/upload/", {"file": SimpleUploadedFile("collection.csv", content)})


def test_a_visitor_adds_and_removes_a_game_with_no_account(client, visit, titus):
    assert "Your shelf is empty" in visit("/en/shelf/").text
    for _ in range(2):
        added = client.post(
            "/en/shelf/change/", {"add": "titus"}, headers={"Referer": "http://testserver/en/games/titus/"}
        )
    assert added.url == "http://testserver/en/games/titus/"
    assert "On my shelf" in visit(added.url).text
    assert visit("/en/shelf/").games == ["Titus"]
    removed = client.post("/en/shelf/change/", {"remove": "titus"}, headers={"Referer": "https://example.org/"})
    assert visit(removed.url).games == []


def test_removing_the_only_game_of_the_last_page_leads_to_the_page_before(client, visit, make_game, monkeypatch):
    monkeypatch.setattr("catalog.views.shelf.PAGE_SIZE", 1)
    for name in ("First", "Second"):
        client.post("/en/shelf/change/", {"add": make_game(name).slug})
    last_page = {"Referer": "http://testserver/en/shelf/?page=2"}
    assert visit(client.post("/en/shelf/change/", {"remove": "second"}, headers=last_page).url).games == ["First"]


def test_nobody_else_sees_or_changes_a_shelf(client, titus):
    client.post("/en/shelf/change/", {"add": "titus"})
    stranger = Client()
    stranger.post("/en/shelf/change/", {"remove": "titus"})
    stranger.post("/en/shelf/empty/")
    assert Shown(stranger.get("/en/shelf/")).games == []
    assert {client.get(f"/en/shelf/{action}/").status_code for action in ("change", "upload", "empty")} == {405}
    assert ShelfItem.objects.count() == 1
    client.post("/en/shelf/empty/")
    assert not ShelfItem.objects.exists()


def test_five_with_45_minutes_get_what_fits_best_at_that_count_first(client, visit, make_game):
    fits = {"min_players": 2, "max_players": 6, "max_time": 45}
    for game in [
        make_game("Top", rank=1, **fits),
        make_game("Good", rank=50, recommended_counts=as_bits([5]), **fits),
        make_game("Best", rank=900, best_counts=as_bits([5]), **fits),
        make_game("Long", **fits | {"max_time": 60}),
        make_game("Small", **fits | {"max_players": 4}),
        make_game("Extra", kind="expansion", **fits),
    ]:
        client.post("/en/shelf/change/", {"add": game.slug})
    make_game("Not mine", **fits)
    page = visit("/en/shelf/?players=5&max_time=45")
    assert page.games == ["Best", "Good", "Top"]
    assert page.all("//*[@class='game-note']") == ["Best with 5", "Recommended with 5"]
    assert "Nothing on your shelf fits" in visit("/en/shelf/?players=9").text


def test_games_that_lack_the_facts_asked_about_are_counted_apart(client, visit, make_game):
    for game in [
        make_game("Bare"),
        make_game("Untimed", min_players=5),
        make_game("Duel", min_players=2, max_players=2),
    ]:
        client.post("/en/shelf/change/", {"add": game.slug})
    assert "2 of your games are left out" in visit("/en/shelf/?players=5&max_time=45").text
    assert "1 of your games is left out" in visit("/en/shelf/?players=5").text
    assert "left out" not in visit("/en/shelf/").text


def test_an_upload_fills_the_shelf_lists_the_rest_and_leaves_the_catalog_alone(client, titus, make_game):
    make_game("Nero", bgg_id=77)
    catalog = list(Game.objects.order_by("pk").values())
    page = Shown(upload(client, EXPORT))
    assert page.games == ["Titus"]
    assert "1 game added. 1 row was left out" in page.text
    assert page.all("//*[@class='shelf-unmatched']/li") == ["Lost <b>Game</b> 1999"]
    assert "0 games added. 1 was already on your shelf." in Shown(upload(client, EXPORT)).text
    assert list(Game.objects.order_by("pk").values()) == catalog


@pytest.mark.parametrize("content", [b"%PDF-1.4\n\x00\x01", b"", None])
def test_a_file_that_is_no_list_is_refused_and_makes_no_guest(client, db, django_user_model, content):
    reply = client.post("/en/shelf/upload/") if content is None else upload(client, content)
    assert reply.status_code == 400
    assert Shown(reply).all("//p[@class='notice error']") != []
    assert not django_user_model.objects.exists()


def test_a_full_shelf_says_so(client, titus, monkeypatch):
    monkeypatch.setattr(shelves, "MOST_GAMES", 0)
    assert "at most 0 games" in client.post("/en/shelf/change/", {"add": "titus"}, follow=True).text


def test_the_shelf_is_part_of_a_persons_data(titus, editor):
    shelves.add_to_shelf(editor, [titus.pk])
    parts = [part.sections for _, part in collecting_data.send(sender=None, user=editor)]
    assert [game["slug"] for part in parts for game in part.get("shelf", ())] == ["titus"]
