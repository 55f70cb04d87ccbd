"""A list of games, filtered, searched and ordered, that reads only the page that is asked for."""

from dataclasses import dataclass
from functools import cached_property

from catalog.filters import Filters, filtered
from catalog.models import Game
from catalog.search.finding import Match, search


@dataclass(frozen=True, slots=True)
class Card:
    """A game in a list."""

    game: Game
    matched_name: str = ""
    """The name that a search found, where it is not the one shown."""
    note: str = ""


class Listing:
    """Has what a paginator needs: a count and slices."""

    def __init__(self, filters: Filters) -> None:
        self.filters = filters
        self.games = filtered(filters)

    def count(self) -> int:
        return len(self._matches) if "q" in self.filters else self.games.count()

    def exists(self) -> bool:
        return bool(self._matches) if "q" in self.filters else self.games.exists()

    def __getitem__(self, page: slice) -> list[Card]:
        if "q" not in self.filters:
            return [Card(game) for game in self.games.in_order(self.filters.get("ordering", "rank")).brief()[page]]
        if "ordering" in self.filters:
            games = list(Game.objects.filter(pk__in=self._matches).in_order(self.filters["ordering"]).brief()[page])
        else:
            ids = list(self._matches)[page]
            games = sorted(Game.objects.filter(pk__in=ids).brief(), key=lambda game: ids.index(game.pk))
        return [Card(game, _other_name(game, self._matches[game.pk])) for game in games]

    @cached_property
    def _matches(self) -> dict[int, Match]:
        return {match.game_id: match for match in search(self.filters["q"], self.games)}


def _other_name(game: Game, match: Match) -> str:
    return "" if match.name == game.title else match.name
