"""Importing, exporting and refreshing from the browser."""

from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from catalog.models import Game
from tests import storage
from tests.catalog.importing.files import item
from tests.workshop.browsing import Form, act_on, editor_form, page_of, save, text_of
from workshop.admin import game_actions
from workshop.history.states import state_of
from workshop.models import Import
from workshop.tidying import forget_old_uploads
from workshop.views.pages import admin_url

LIST = "Nome;Anno;Età;Meccaniche\nHarbour;2014;12;Sailing\nDeserto;2001;8;\nIsola;2003;;\n"


def upload(client, content=LIST, name="giochi.csv", **fields):
    file = ContentFile(content.encode() if isinstance(content, str) else content, name)
    return Form(client, "/admin/workshop/import/add/").send(file=file, **fields)


def figures(response):
    return [int(number) for number in page_of(response).xpath("//*[@class='figures']//dd/text()")]


def test_a_preview_changes_nothing_and_confirming_does_what_it_said(editor, game):
    preview = upload(editor)
    assert figures(preview) == [2, 1, 0, 0]
    assert "Deserto" in text_of(preview)
    assert (Game.objects.count(), state_of(game)["min_age"]) == (1, None)
    assert "Confirm the import of giochi.csv" in text_of(editor.get("/admin/"))

    done = Form(editor, preview).send(step="confirm")
    assert "The import is finished" in text_of(done)
    assert (figures(done), Game.objects.count(), state_of(game)["min_age"]) == ([2, 1, 0, 0], 3, 12)
    assert figures(Form(editor, preview).send(step="confirm")) == [2, 1, 0, 0]
    assert not storage.FILES
    assert "Changed by an import elena" in text_of(editor.get(admin_url(game, "history")))


def test_an_editor_chooses_among_doubtful_names(editor, game, make_game):
    newer = make_game("Harbour", slug="harbour-2020", year=2020)
    preview = upload(editor, "name,min_age\nHarbour,9\n")
    assert "Harbour (2020)" in text_of(preview)
    Form(editor, preview).send(step="confirm", doubt__0=newer.pk)
    assert (state_of(game)["min_age"], state_of(newer)["min_age"]) == (None, 9)


def test_undoing_an_import_keeps_only_later_work(editor, game):
    before = state_of(game)
    done = Form(editor, upload(editor)).send(step="confirm")
    save(editor, admin_url(Game.objects.get(name="Isola")), min_age=6)
    assert figures(Form(editor, done).send(step="undo")) == [1, 1, 1]
    assert sorted(Game.objects.values_list("name", flat=True)) == ["Harbour", "Isola"]
    assert state_of(game) == before


def test_undoing_an_import_keeps_a_game_that_a_later_one_changed(editor):
    first = Form(editor, upload(editor)).send(step="confirm")
    Form(editor, upload(editor, "Gioco\nIsola\n", in_library="on")).send(step="confirm")
    Form(editor, first).send(step="undo")
    assert Game.objects.get().name == "Isola"


def test_a_game_that_an_editor_renamed_is_not_imported_again_under_its_old_name(editor):
    Form(editor, upload(editor)).send(step="confirm")
    save(editor, admin_url(Game.objects.get(name="Isola")), name="L’isola del tesoro")
    assert figures(upload(editor)) == [0, 0, 3, 0]


def test_only_a_large_file_waits_behind_the_long_jobs(editor, monkeypatch):
    queues = []
    monkeypatch.setattr(Import, "_tell_workers", lambda self: queues.append(self.queue))
    for content in (LIST, LIST * 4000):
        upload(editor, content)
    assert queues == ["rulebooks", "bulk"]


def test_a_running_import_shows_its_progress(editor, monkeypatch):
    monkeypatch.setattr(Import, "_tell_workers", lambda self: None)
    upload(editor)
    Import.objects.update(status="running", steps=4, steps_done=1)
    page = page_of(editor.get(Import.objects.get().get_absolute_url()))
    assert page.xpath("//*[@hx-get]//progress/@value") == ["25"]


def test_a_file_that_is_no_list_gets_one_line_and_can_be_discarded(editor):
    failed = upload(editor, b"%PDF-1.4 rules", "rules.pdf")
    reason = page_of(failed).xpath("string(//main//*[@role='alert'])")
    assert "not a list of games" in reason
    assert reason in text_of(editor.get("/admin/"))
    assert not storage.FILES
    editor.post(admin_url(Import.objects.get(), "delete"))
    assert reason not in text_of(editor.get("/admin/"))


def test_a_forgotten_preview_leaves_nothing_behind(editor):
    upload(editor)
    forget_old_uploads()
    assert storage.FILES
    Import.objects.update(heartbeat=timezone.now() - timedelta(days=31))
    forget_old_uploads()
    assert not storage.FILES
    assert not Import.objects.exists()


def test_a_club_marks_its_games_and_limits_the_site_to_them(editor, client, game, make_game):
    make_game("Elsewhere")
    refused = editor_form(editor, "/admin/catalog/sitesettings/").send(library_only="on")
    assert "the site would be empty" in text_of(refused)
    Form(editor, upload(editor, in_library="on")).send(step="confirm")
    save(editor, "/admin/catalog/sitesettings/", library_only="on")
    listed = {each["name"] for each in client.get("/api/v1/games/").json()["results"]}
    assert listed == {"Harbour", "Deserto", "Isola"}
    assert "Elsewhere" in text_of(editor.get("/admin/catalog/game/?library=no"))


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_an_exported_selection_imports_as_unchanged(editor, game, make_game, format):
    make_game("Desert")
    exported = act_on(editor, [game], f"export_{format}").getvalue()
    assert b"Desert" not in exported
    assert figures(upload(editor, exported, f"games.{format}")) == [0, 0, 1, 0]


def test_an_action_on_too_many_games_changes_none(editor, game, make_game, monkeypatch):
    monkeypatch.setattr(game_actions, "MOST_MARKED", 1)
    make_game("Desert")
    assert "Nothing was changed" in text_of(act_on(editor, [game], "unpublish", select_across=1))
    assert not Game.objects.filter(status="draft").exists()


def test_refresh_from_bgg_says_why_it_failed_and_is_tried_again(editor, game, bgg):
    bgg.replies.append((401, "Unauthorized"))
    failed = act_on(editor, [game], "refresh_from_bgg")
    assert "Check BGG_TOKEN" in text_of(failed)
    assert figures(Form(editor, failed).send(step="retry")) == [0, 1, 0, 0]
    assert (bgg.asked, state_of(game)["min_age"]) == ([[77], [77]], 9)


def test_a_refresh_finds_a_game_by_name_keeps_edits_and_is_undone(editor, game, make_game, bgg):
    games = [game, make_game("Desert")]
    bgg.found["Desert"] = [item(5, "Desert")]
    save(editor, admin_url(game), min_age=14)
    before = list(map(state_of, games))
    done = act_on(editor, games, "refresh_from_bgg")
    assert [(state["bgg_id"], state["min_age"]) for state in map(state_of, games)] == [(77, 14), (5, 9)]
    Form(editor, done).send(step="undo")
    assert list(map(state_of, games)) == before
