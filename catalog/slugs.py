"""Changing a game's address without breaking the links to it."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import transaction
from django.utils.translation import gettext as _

from catalog.models import Game, OldSlug

GAME_PATH = re.compile(r"(/\w\w/games/)([-\w]+)(/.*)", re.ASCII)


def check_slug(game: Game, slug: str) -> None:
    """Raise `ValidationError` unless the game may have this slug. Another game's old one still leads there."""
    validate_slug(slug)
    holder = Game.objects.at(slug)
    if holder and holder.pk != game.pk:
        raise ValidationError(_("This address already leads to %(name)s."), params={"name": holder.title})


def change_slug(game: Game, slug: str) -> None:
    """Give a saved game this slug, and make the one in the database redirect. Call it before `game.save()`."""
    with transaction.atomic():
        check_slug(game, slug)
        stored = Game.objects.select_for_update().values_list("slug", flat=True).get(pk=game.pk)
        game.slug = slug
        if stored != slug:
            OldSlug.objects.filter(slug=slug).delete()
            OldSlug.objects.update_or_create(slug=stored, defaults={"game": game})
            game.save(update_fields=["slug", "updated_at"])


def moved_path(path: str) -> str | None:
    """Where a game's page, or any page under it, is now that the game has another slug."""
    parts = GAME_PATH.fullmatch(path)
    if parts and (game := Game.objects.published().only("slug").at(parts[2])) and game.slug != parts[2]:
        return f"{parts[1]}{game.slug}{parts[3]}"
    return None
