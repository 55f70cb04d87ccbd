"""Finds a game by its slug, or by one that it used to have."""

from django.db.models import QuerySet

from catalog.models import Game


def game_at(games: QuerySet[Game], slug: str) -> Game | None:
    return games.filter(slug=slug).first() or games.filter(old_slugs__slug=slug).first()
