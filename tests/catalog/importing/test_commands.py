"""`import_games` and `export_games`, as an operator runs them."""

import io
import os

import pytest
from django.core.management import CommandError, call_command

from catalog.models import Game, SimilarGame
from tests.catalog.importing.files import HARBOUR, item, link, reply

pytestmark = pytest.mark.django_db


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := io.StringIO()))
    return output.getvalue()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "1.xml").write_text(reply(HARBOUR))
    (tmp_path / "more/2.xml").write_text(reply(item(2, more=link("mechanic", "Memory"))))
    (tmp_path / "more/3.xml").write_text(reply(item(3, "Coins", "boardgameaccessory")))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    return tmp_path


def test_a_folder_is_imported_with_its_similar_games_and_a_report(folder):
    summary, _heading, skip = run("import_games", folder).splitlines()
    assert summary == "2 added, 0 updated, 0 unchanged, 1 skipped."
    assert skip.endswith("3.xml, id 3 (Coins): It is an accessory, not a game.")
    assert SimilarGame.objects.count() == 2


def test_similar_games_can_wait_for_their_own_command(folder):
    run("import_games", folder, "--no-similar")
    assert not SimilarGame.objects.exists()
    assert run("rebuild_similar") == "2 games have similar games.\n"


def test_a_dry_run_says_so(folder):
    assert run("import_games", folder, "--dry-run").startswith("Dry run, nothing was written: 2 added")
    assert not Game.objects.exists()


def test_a_doubt_is_listed_and_then_settled(folder):
    run("import_games", folder, "--no-similar")
    (typed := folder / "typed.csv").write_text("Name,Age\nHarbour,6\n")
    assert "Harbour, row 2: harbour = Harbour (2001), BGG 1; harbour-2 = Harbour, BGG 2" in run("import_games", typed)
    run("import_games", typed, "--choose", "Harbour=harbour-2")
    assert Game.objects.get(min_age=6).bgg_id == 2


def test_a_bad_file_fails_in_one_line_while_the_others_load(folder):
    (letter := folder / "letter.txt").write_text("Dear all,\nsee you on Friday.\n")
    with pytest.raises(CommandError, match=r"\A\S+letter.txt: No list of games was found.*\Z"):
        run("import_games", letter, folder / "1.xml")
    assert Game.objects.count() == 1


def test_a_missing_path_stops_the_import_before_it_starts(folder):
    with pytest.raises(CommandError, match="nowhere: there is no such file"):
        run("import_games", folder, folder / "nowhere")
    assert not Game.objects.exists()


@pytest.mark.parametrize(("format", "start"), [("jsonl", '{"slug":"harbour",'), ("csv", "slug,bgg_id,")])
def test_the_export_goes_to_standard_output(harbour, format, start):
    assert run("export_games", "--format", format).startswith(start)


def test_a_game_named_by_a_symbol_is_known_again(tmp_path):
    (typed := tmp_path / "typed.csv").write_text("Name\n∞\n🎲🎲\n", encoding="utf-8")
    assert run("import_games", typed).startswith("2 added")
    assert run("import_games", typed).startswith("0 added, 0 updated, 2 unchanged")


def test_a_pipe_is_refused_with_what_to_do():
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "w"), pytest.raises(CommandError, match="It is a pipe"):
        run("import_games", f"/dev/fd/{reading}")
