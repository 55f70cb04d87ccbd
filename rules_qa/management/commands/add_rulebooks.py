"""`add_rulebooks`: matches a folder of PDFs to games, and adds them."""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path, PurePath
from typing import Any

from django.contrib.auth.models import Group
from django.core.management import CommandError

from catalog.models import Game
from rules_qa.books.adding import add_rulebook, checked_contents, copy_of
from rules_qa.books.failures import AlreadyThere, Refused
from rules_qa.books.maps import BadMap, read_map
from rules_qa.books.matching import Match, kind_by_name, match_file, opening_of
from rules_qa.management.arguments import add_group_option, group_named, printable
from rules_qa.management.progress import page_bar
from rules_qa.models import Rulebook
from runtime.commands import SiteCommand

ADDED, THERE, DOUBTFUL, SKIPPED, FAILED = "added", "already there", "doubtful", "skipped", "failed"


class Command(SiteCommand):
    help = "Adds each PDF in a folder to the game that its name, its folder or its first page clearly names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="only show the matches")
        parser.add_argument("--map", metavar="CSV", type=Path, help="rows of file,game that settle the doubtful ones")
        add_group_option(parser)

    def handle(self, folder: Path, dry_run: bool, **options: Any) -> None:
        group, files = group_named(options["group"]), _pdfs_in(folder)
        try:
            mapped = read_map(options["map"], files) if options["map"] else {}
        except BadMap as error:
            raise CommandError(str(error)) from error
        counts: Counter[str] = Counter()
        for file in files:
            try:
                outcome, detail = _take(folder, file, mapped, group, dry_run=dry_run)
            except AlreadyThere:
                outcome, detail = THERE, ""
            except (Refused, OSError) as error:
                outcome, detail = FAILED, getattr(error, "strerror", None) or str(error)
            counts[outcome] += 1
            self.stdout.write(f"{_worded(outcome, dry_run):<14}{printable(str(file))}{detail and ': '}{detail}")
        outcomes = [each for each in (ADDED, THERE, DOUBTFUL, SKIPPED, FAILED) if counts[each] or each != SKIPPED]
        self.stdout.write(", ".join(f"{counts[each]} {_worded(each, dry_run)}" for each in outcomes) + ".")
        if counts[DOUBTFUL]:
            self.stdout.write("Settle the doubtful ones in a CSV with the columns file,game and pass it with --map.")
        if counts[FAILED] == len(files):
            raise CommandError("No file could be read.")


def _worded(outcome: str, dry_run: bool) -> str:
    return "to add" if dry_run and outcome == ADDED else outcome


def _pdfs_in(folder: Path) -> list[PurePath]:
    """Not the hidden copies that macOS and sync tools leave."""
    if not folder.is_dir():
        raise CommandError(f"{printable(str(folder))} is not a folder.")
    found = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() == ".pdf" and not path.is_dir())
    files: list[PurePath] = [path.relative_to(folder) for path in found]
    files = [file for file in files if not any(part.startswith((".", "__MACOSX")) for part in file.parts)]
    if not files:
        raise CommandError(f"There is no PDF in {printable(str(folder))}.")
    return files


def _take(
    folder: Path, file: PurePath, mapped: dict[PurePath, Game | None], group: Group | None, *, dry_run: bool
) -> tuple[str, str]:
    path = folder / file
    if file in mapped:
        match = Match(mapped[file], "by the map")
    elif copy := copy_of(path):
        return THERE, f"{copy.game}"
    else:
        match = match_file(PurePath(printable(str(file))), opening_of(path))
    if match.game is None:
        choices = ", ".join(f"{game.slug} ({game.year})" if game.year else game.slug for game in match.candidates)
        return (
            (SKIPPED, match.reason)
            if file in mapped
            else (DOUBTFUL, match.reason + (choices and f" Perhaps {choices}."))
        )
    book = Rulebook(game=match.game, kind=kind_by_name(file), group=group)
    if dry_run:
        checked_contents(book, [path])
    else:
        with page_bar(printable(file.name)) as progress:
            add_rulebook(book, [path], progress)
    return ADDED, ", ".join(filter(None, (match.game.slug, book.language, match.reason)))
