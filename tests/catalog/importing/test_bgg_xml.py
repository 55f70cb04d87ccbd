"""BGG's XML, with the oddities that its real replies have."""

import pytest

from catalog.models import Game, Term
from catalog.player_counts import from_bits
from catalog.search.index import games_named
from tests.catalog.importing.files import HARBOUR, item, link, ratings, reply


def test_a_reply_gives_a_game_with_its_facts_and_its_terms_in_order(harbour, terms):
    assert (harbour.slug, harbour.bgg_id, harbour.year, harbour.min_age) == ("harbour", 1, 2001, 10)
    assert (harbour.min_players, harbour.max_players, harbour.min_time, harbour.max_time) == (2, 5, 30, 60)
    assert (harbour.rating, harbour.weight, harbour.rank, harbour.ratings_count) == (7.5, 2.25, 120, 900)
    assert harbour.image_url == "https://pictures.example/1.jpg"
    assert terms(harbour) == ["Memory", "Deck, Bag, and Pool Building"]
    assert terms(harbour, "subdomain") == ["Family Games"]
    assert Term.objects.get(name="Memory").name_it == "Memoria"
    assert games_named(["il porto"])["il porto"][0].game_id == harbour.pk


def test_importing_twice_changes_nothing(load, harbour):
    report = load(reply(HARBOUR))
    assert report.summary == "0 added, 0 updated, 1 unchanged, 0 skipped."
    assert Game.objects.get().updated_at == harbour.updated_at


def test_zero_and_not_ranked_are_unknown(load):
    zeros = dict.fromkeys(("yearpublished", "minplayers", "maxplayers", "playingtime", "maxplaytime", "minage"), 0)
    report = load(reply(item(more=ratings("Not Ranked", "0", "0", "0"), **zeros)))
    facts = ("year", "min_players", "max_players", "min_time", "max_time", "min_age", "rank", "rating", "weight")
    assert set(Game.objects.values_list(*facts).get()) == {None}
    assert not report.warnings


def test_ancient_years_and_very_long_games_are_kept(load):
    load(reply(item(yearpublished=-3500, playingtime=84000)))
    assert Game.objects.values_list("year", "min_time", "max_time").get() == (-3500, 84000, 84000)


def test_a_minimum_above_the_maximum_is_put_in_order_with_a_warning(load):
    report = load(reply(item(minplayers=4, maxplayers=3)))
    assert Game.objects.values_list("min_players", "max_players").get() == (3, 4)
    assert "id 1 (Harbour): Fewest players: 4 is above the maximum of 3" in str(report.warnings[0])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("9&times;9", "9×9"),
        ("Gl&#195;&#188;ck", "Glück"),
        ("&#230;&#151;&#165;&#230;&#156;&#172;", "日本"),
        ("Ni&amp;ntilde;os", "Niños"),
        ("It&amp;rsquo;s", "It’s"),
        ("CittÃ\xa0 vecchia", "Città vecchia"),
        ("R&D; a < b", "R&D; a < b"),
        ("One&#10;&#10;&#10;&#10;Two&#10;     item&#10;", "One\n\nTwo\n- item"),
    ],
)
def test_a_description_is_repaired(load, written, meant):
    load(reply(item(description=written)))
    assert Game.objects.get().description_en == meant


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("011", "011"),
        ("Тихая гавань", "tikhaya-gavan"),
        ("?!", "game"),
        (" ".join(["long"] * 50), "long-" * 15 + "long"),
    ],
)
def test_any_name_is_kept_and_gets_a_usable_slug(load, name, slug):
    load(reply(item(name=name)))
    assert Game.objects.values_list("name", "slug").get() == (name, slug)


def test_namesakes_get_slugs_of_their_own_which_a_new_name_does_not_change(load):
    load(reply(item(1), item(2, yearpublished=1990), item(3, yearpublished=1990)))
    load(reply(item(1, "Port")))
    assert list(Game.objects.order_by("bgg_id").values_list("slug", flat=True)) == [
        "harbour",
        "harbour-1990",
        "harbour-3",
    ]
    assert Game.objects.values_list("name", "alternate_names").get(bgg_id=1) == ("Port", ["Harbour"])


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_an_expansion_is_tied_to_its_base_game_whichever_comes_first(load, order):
    items = [item(1), item(2, "Docks", "boardgameexpansion", more=link("expansion", "Harbour", 1, inbound=True))]
    for place in order:
        load(reply(items[place]))
    assert [(game.name, game.kind) for game in Game.objects.get(bgg_id=1).expansions.all()] == [("Docks", "expansion")]


def test_the_poll_gives_the_best_and_the_recommended_counts(load):
    votes = {"1": (0, 1, 9), "2": (2, 7, 1), "3": (8, 2, 0), "3+": (9, 0, 0)}
    results = "".join(
        f'<results numplayers="{players}"><result value="Best" numvotes="{best}"/><result value="Recommended" '
        f'numvotes="{fine}"/><result value="Not Recommended" numvotes="{bad}"/></results>'
        for players, (best, fine, bad) in votes.items()
    )
    load(reply(item(more=f'<poll name="suggested_numplayers" totalvotes="10">{results}</poll>')))
    game = Game.objects.get()
    assert (from_bits(game.best_counts), from_bits(game.recommended_counts)) == ([3], [2, 3])


def test_placeholders_are_no_terms_and_new_elements_are_passed_over(load):
    more = link("designer", "(Uncredited)") + link("family", "Admin: Better Description Needed!") + "<novelty x='1'/>"
    assert load(reply(item(more=more))).added == 1
    assert not Term.objects.exists()


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        (item(2, "Coins", "boardgameaccessory"), "id 2 (Coins): It is an accessory"),
        (item(2, "Quest", "rpgitem"), "not a board game, but “rpgitem”"),
        (item(2, ""), "id 2: It has no name"),
        (item(2**40), "is not a BGG id"),
        (item(2, "x" * 501), "longer than 500 characters"),
        ("<item><error message='Invalid Item'/></item>", "BGG answered “Invalid Item”"),
        ('<item type="boardgame" id="2"><name value="A & B"></item>', "id 2: Its XML is broken"),
    ],
)
def test_a_broken_record_is_skipped_and_named_while_the_rest_load(load, broken, reason):
    report = load(reply(item(1), broken, item(3, "Lighthouse")))
    assert (report.added, report.skipped) == (2, 1)
    assert reason in str(report.skips[0])


def test_an_empty_reply_is_skipped_and_counted(load):
    assert [note.text for note in load(reply()).skips] == ["BGG’s reply is empty."]


def test_a_file_that_was_cut_short_gives_its_whole_games(load):
    report = load(reply(item(1), item(2, "Lighthouse"))[:-30])
    assert (report.added, [note.place for note in report.skips]) == (1, ["id 2"])


def test_a_large_file_is_read_item_by_item_without_the_editions_inside_them(load):
    versions = '<versions><item type="boardgameversion" id="9"><name value="First edition"/></item></versions>'
    report = load(reply(*(item(n, f"Game {n}", description="word " * 4000, more=versions) for n in range(1, 41))))
    assert report.summary == "40 added, 0 updated, 0 unchanged, 0 skipped."


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "iso-8859-1"])
def test_xml_reads_in_the_encoding_that_it_was_saved_in(load, encoding):
    load(reply(item(name="Città")).replace("utf-8", encoding.removesuffix("-sig")).encode(encoding))
    assert Game.objects.get().name == "Città"


def test_a_collection_reply_does_not_rename_a_game_or_unmake_an_expansion(load):
    load(reply(item(2, "Docks", "boardgameexpansion")))
    owned = '<item objectid="2" subtype="boardgame"><name>I Moli</name><yearpublished>2003</yearpublished></item>'
    load(reply(owned))
    assert Game.objects.values_list("name", "kind", "year").get() == ("Docks", "expansion", 2003)
