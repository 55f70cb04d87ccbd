"""Sets one field of many games at once, as the list's actions do."""

from collections.abc import Collection

from django.utils import timezone

from accounts.models import User
from catalog.models import Game
from catalog.search.index import index_names
from catalog.similarity.refreshing import refresh_all_later
from workshop.history.recording import changing


def mark_games(pks: Collection[int], author: User, field: str, value: object) -> int:
    """Says how many changed. Each gets a version, and has the field locked."""
    with changing(Game, pks, author):
        rows = Game.objects.filter(pk__in=pks).exclude(**{field: value})
        games = list(rows)
        for game in games:
            vars(game).update({field: value, "locked": sorted({*game.locked, field}), "updated_at": timezone.now()})
        Game.objects.bulk_update(games, [field, "locked", "updated_at"], batch_size=100)
        index_names(games)
        if games:
            refresh_all_later()
    return len(games)
