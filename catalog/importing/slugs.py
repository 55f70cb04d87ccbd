"""Addresses for new games and terms."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import count

from anyascii import anyascii

from catalog.bulk import batches
from catalog.models import Game, OldSlug

LONGEST = 80


def slug_of(name: str, fallback: str) -> str:
    """Any script is spelled in Latin letters, and a long name is cut between words."""
    plain = (name if name.isascii() else anyascii(name)).lower().replace("'", "").replace("`", "")
    slug = "-".join(re.findall("[a-z0-9]+", plain))
    if len(slug) > LONGEST:
        slug = slug[: LONGEST + 1].rpartition("-")[0] or slug[:LONGEST]
    return slug or fallback


def free_slug(slug: str, taken: Container[str]) -> str:
    return next(choice for choice in _numbered(slug) if choice not in taken)


def give_slugs(games: Sequence[Game]) -> None:
    """Each gets the slug that it asks for or its name's; failing that, one with its year, its BGG id or a number."""
    waiting = [(game, _choices(game)) for game in games]
    given: set[str] = set()
    while waiting:
        for game, choices in waiting:
            game.slug = next(choice for choice in choices if choice not in given)
            given.add(game.slug)
        taken = slugs_in_use([game.slug for game, _ in waiting])
        waiting = [(game, choices) for game, choices in waiting if game.slug in taken]


def slugs_in_use(slugs: Sequence[str]) -> set[str]:
    return {
        slug
        for batch in batches(slugs, 900)
        for model in (Game, OldSlug)
        for slug in model._default_manager.filter(slug__in=batch).values_list("slug", flat=True)
    }


def _choices(game: Game) -> Iterator[str]:
    asked, slug = game.slug, slug_of(game.name, "game")
    yield asked or slug
    yield from (f"{slug}-{abs(number)}" for number in (game.year, game.bgg_id) if number)
    yield from _numbered(slug)


def _numbered(slug: str) -> Iterator[str]:
    yield slug
    yield from (f"{slug[:LONGEST]}-{number}" for number in count(2))
