"""The commands `add_rulebook`, `add_rulebooks` and `ask`."""

import io

import pytest
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command
from django.utils import translation

from rules_qa.models import Rulebook
from runtime import commands
from tests import storage
from tests.rules_qa.samples import LANTERN, ON_STORMS, STORM, WINNING, pdf


@pytest.fixture
def run(game, busy_workers, monkeypatch):
    monkeypatch.setattr(commands, "migrate_if_needed", lambda: None)

    def call(*arguments):
        call_command(*map(str, arguments), stdout=(output := io.StringIO()))
        return output.getvalue()

    return call


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    return write_file


@pytest.fixture
def folder(write, make_game, tmp_path):
    make_game("Azul")
    make_game("Città")
    write("club/broken.pdf", pdf()[:900])
    write("club/Azul/regolamento.PDF", pdf("Scegli un colore e prendi tutte le piastrelle che sono nella fabbrica."))
    write("club/Harbour_FAQ.pdf", pdf(STORM))
    write("club/old/Harbour_FAQ (1).pdf", (tmp_path / "club/Harbour_FAQ.pdf").read_bytes())
    write("club/._Harbour_FAQ.pdf", b"\0\5")
    write("club/harbour lights, è.pdf", pdf(LANTERN))
    return tmp_path / "club"


def test_a_book_is_searchable_when_add_rulebook_returns(run, write):
    assert "on 3 pages" in run("add_rulebook", "harbour", write("a.pdf", pdf()), "--title", "2nd edition")
    assert "1. 2nd edition, page 2\n   When a storm comes" in run("ask", "harbour", ON_STORMS)
    assert "already has" in run("add_rulebook", "harbour", write("b.pdf", pdf()))
    assert "Nothing found" in run("ask", "harbour", "Carbonara recipe?")


def test_running_it_again_finishes_what_a_killed_command_began(run, write, add_book):
    add_book(pdf())
    run("add_rulebook", "harbour", write("a.pdf", pdf()))
    assert [book.is_live for book in Rulebook.objects.all()] == [True]


def test_replace_retires_the_old_book_and_keeps_its_readers(run, write):
    club = Group.objects.create(name="Club")
    run("add_rulebook", "harbour", write("a.pdf", pdf()), "--group", "Club")
    run("add_rulebook", "harbour", write("b.pdf", pdf(WINNING)), "--replace")
    assert [(book.pages, book.group) for book in Rulebook.objects.live()] == [(1, club)]


def test_each_failure_is_one_line_and_leaves_nothing(run, write, tmp_path):
    for arguments, cause in [
        (("add_rulebook", "harbor", write("a.pdf", pdf())), "Did you mean harbour"),
        (("add_rulebook", "harbour", tmp_path / "missing.pdf"), "No such file"),
        (("add_rulebook", "harbour", tmp_path), "directory"),
        (("add_rulebook", "harbour", write("blank.md", b"# \n\n## \n")), "blank.md: No text"),
        (("add_rulebook", "harbour", tmp_path / "a.pdf", "--group", "Nobody"), "no group"),
        (("add_rulebooks", tmp_path / "a.pdf"), "not a folder"),
        (("ask", "harbour", ON_STORMS), "no rulebook yet"),
        (("ask", "harbour", " "), "Type a question"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(*arguments)
    assert (Rulebook.objects.count(), storage.FILES) == (0, {})


def test_a_folder_is_added_past_a_bad_file_and_without_guessing(run, folder):
    assert "2 to add, 1 already there, 1 doubtful, 1 failed." in run("add_rulebooks", folder, "--dry-run")
    assert Rulebook.objects.count() == 0
    report = run("add_rulebooks", folder)
    assert "broken.pdf: The file is cut short" in report
    assert "Perhaps harbour" in report
    books = {(book.game.slug, book.language, book.kind) for book in Rulebook.objects.live()}
    assert books == {("azul", "it", "rules"), ("harbour", "en", "errata")}
    assert "0 added, 3 already there" in run("add_rulebooks", folder)


@pytest.mark.parametrize(
    "content",
    [
        '"harbour lights, è.pdf",citta\n'.encode(),
        "Regolamenti;\r\n\r\nGioco;File\r\nCittà;harbour lights, è.pdf\r\n;\r\n".encode("cp1252"),
        "file\tgame\nHarbour Lights, È\tcitta\n".encode("utf-16"),
        "harbour\xa0lights, è.pdf;citta".encode(),
    ],
    ids=["plain", "Italian spreadsheet", "Unicode text", "pasted from a page"],
)
def test_a_map_settles_a_doubtful_file(run, folder, write, content):
    assert "è.pdf: citta" in run("add_rulebooks", folder, "--dry-run", "--map", write("map.csv", content))


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"file,game\nbroken.pdf,atlantis", "row 2: no game"), (b"other.pdf,azul", "row 1: there is no file")],
)
def test_a_faulty_map_is_named_before_anything_is_added(run, folder, write, content, cause):
    with pytest.raises(CommandError, match=cause):
        run("add_rulebooks", folder, "--map", write("map.csv", content))
    assert Rulebook.objects.count() == 0


def test_naming_the_book_to_replace_does_not_fix_its_name_in_english(run, write):
    run("add_rulebook", "harbour", write("a.pdf", pdf()))
    run("add_rulebook", "harbour", write("b.pdf", pdf(STORM)), "--title", "Almanac")
    run("add_rulebook", "harbour", write("c.pdf", pdf(WINNING)), "--replace", "--title", "Official rulebook")
    with translation.override("it"):
        assert [book.name for book in Rulebook.objects.live()] == ["Almanac", "Regolamento ufficiale"]
