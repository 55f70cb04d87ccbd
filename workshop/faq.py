"""Saves one FAQ entry, as a change in its game's history."""

from django.core.exceptions import ValidationError
from django.db.models import Count, Max
from django.utils.translation import gettext as _

from accounts.models import User
from catalog.models import FaqEntry, Game
from workshop.history.recording import changing

MOST_ENTRIES = 300


def save_entry(entry: FaqEntry, author: User) -> None:
    """One that is new to its game goes last. Raises `ValidationError`."""
    former = FaqEntry.objects.filter(pk=entry.pk).values_list("game", flat=True).first()
    with changing(Game, {entry.game_id, former} - {None}, author):
        if former != entry.game_id:
            others = entry.game.faq_entries.aggregate(count=Count("pk"), last=Max("position", default=-1))
            if others["count"] >= MOST_ENTRIES:
                raise ValidationError(_("A game can have up to %(most)s FAQ entries.") % {"most": MOST_ENTRIES})
            entry.position, entry.key = others["last"] + 1, ""
        entry.save()
