import io

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from catalog.api import serializers
from catalog.models import ApiToken, SimilarGame

PATHS = ["games/", "games/titus/", "games/titus/similar/", "games/titus/faq/"]


def test_a_game_holds_its_facts_with_null_for_the_unknown(client, titus, make_game):
    facts = {"slug": "titus", "bgg_id": 1105, "kind": "game", "name": "Titus", "year": 2000, "min_players": 2}
    facts |= {"max_players": 4, "min_time": 30, "max_time": 30, "min_age": 10, "weight": 1.7, "rating": 5.3}
    facts |= {"rank": 28579, "play": "rules"}
    assert facts.items() <= client.get("/api/v1/games/").json()["results"][0].items()
    assert facts.items() <= client.get("/api/v1/games/titus/").json().items()
    make_game("Nudo")
    bare = client.get("/api/v1/games/nudo/").json()
    assert [bare[name] for name in ("year", "rank", "description", "description_language")] == [None] * 4
    assert (bare["play"], bare["designers"]) == ("companion", [])


def test_language_picks_the_texts_and_english_is_the_default(client, titus):
    english, italian = (client.get(f"/api/v1/games/titus/{query}").json() for query in ("", "?language=it"))
    assert (english["description"], english["mechanics"]) == ("Coins to turn.", [{"slug": "memory", "name": "Memory"}])
    assert (italian["description_language"], italian["mechanics"][0]["name"]) == ("it", "Memoria")
    assert client.get("/api/v1/games/titus/faq/?language=it").json()[0]["question"] == "Quanti giocatori prevede Titus?"


def test_each_reply_has_the_fields_that_the_schema_gives_and_no_cookie(client, titus, make_game):
    SimilarGame.objects.create(game=titus, other=make_game("Nero"), position=0, term=titus.terms.get(kind="designer"))
    replies = [client.get(f"/api/v1/{path}") for path in PATHS]
    page, game, similar, faq = (reply.json() for reply in replies)
    assert page.keys() == serializers.GamePageSerializer().fields.keys()
    assert page["results"][0].keys() == serializers.ListedGameSerializer().fields.keys()
    assert game.keys() == serializers.GameDetailSerializer().fields.keys()
    assert similar[0].keys() == serializers.SimilarGameSerializer().fields.keys()
    assert faq[0].keys() == serializers.FaqSerializer().fields.keys()
    assert "Uwe Rosenberg" in similar[0]["reason"]
    assert not any(reply.cookies for reply in replies)


def test_next_leads_through_the_whole_list(client, make_game):
    for number in range(5):
        make_game(f"Game {number}", name_it=f"Gioco {number}", in_library=number != 2)
    url, names = "/api/v1/games/?page_size=3&in_library=true&language=it", []
    while url:
        page = client.get(url).json()
        url, names = page["next"], names + [game["name"] for game in page["results"]]
    assert (page["count"], names) == (4, ["Gioco 0", "Gioco 1", "Gioco 3", "Gioco 4"])
    assert client.get(page["previous"]).json()["previous"] is None


@pytest.mark.parametrize(
    "query",
    ["players=two", "players=0", f"bgg_id={'9' * 30}", "page=10001", "max_weight=nan", "ordering=x", f"q={'a' * 201}"],
)
def test_a_bad_value_is_a_400_that_names_its_field(client, db, query):
    reply = client.get(f"/api/v1/games/?{query}")
    assert (reply.status_code, list(reply.json()["errors"])) == (400, [query.partition("=")[0]])


@examples(max_examples=60)
@given(
    st.dictionaries(
        st.sampled_from(list(serializers.ListQuerySerializer().fields)),
        st.text(max_size=8) | st.integers() | st.floats() | st.binary(max_size=6),
        max_size=2,
    )
)
def test_no_parameter_breaks_the_api_or_the_page(client, titus, parameters):
    for path in ("/api/v1/games/", "/it/games/"):
        assert client.get(path, parameters).status_code in (200, 400, 404)


def test_a_closed_api_opens_only_to_a_token(client, titus, settings):
    settings.API_NEEDS_TOKEN = True
    token = call_command("api_token", "club", stdout=io.StringIO())

    def statuses(authorization):
        return {client.get(f"/api/v1/{path}", headers={"Authorization": authorization}).status_code for path in PATHS}

    assert statuses(f"Bearer {token}") == {200}
    assert statuses("") == statuses("Bearer è") == statuses(token) == {401}
    assert statuses(f"Bearer {ApiToken.objects.get().digest}") == {401}
    call_command("api_token", "club", "--revoke", stdout=io.StringIO())
    assert statuses(f"Bearer {token}") == {401}
    with pytest.raises(CommandError, match="No token is named"):
        call_command("api_token", "club", "--revoke")
