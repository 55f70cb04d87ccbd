"""Editors' work on rulebooks, with its author noted."""

from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from catalog.models import Game
from rules_qa.books.adding import add_rulebook
from rules_qa.books.indexing import note_rulebooks
from rules_qa.models import Rulebook
from workshop.history.recording import Act, record


def full_name(book: Rulebook) -> str:
    """Away from its game's page, “Official rulebook” says too little."""
    return f"{book.game} · {book}"


def publish_rulebook(book: Rulebook, files: Sequence["File[Any]"], author: User) -> None:
    """Raises `Refused`, with nothing stored."""
    add_rulebook(book, files)
    record(book, author, Act.ADDED)


def set_in_use(book: Rulebook, author: User, *, in_use: bool) -> None:
    """A book that is set aside answers no question, but keeps its file and stays behind the links of old answers."""
    book.is_live, book.replaced_at = in_use, None if in_use else timezone.now()
    with transaction.atomic():
        book.save(update_fields=["is_live", "replaced_at"])
        note_rulebooks(Game.objects.filter(rulebooks=book))
        record(book, author, Act.BACK_IN_USE if in_use else Act.SET_ASIDE)
