"""Finds the playable games: each module or package beside this one may list its own in `GAMES`."""

import pkgutil
from functools import cache
from importlib import import_module

from play import games
from play.games.protocol import Playable


@cache
def playable_games() -> dict[str, Playable]:
    """Every playable game, by the key of its rules."""
    modules = (import_module(found.name) for found in pkgutil.iter_modules(games.__path__, f"{games.__name__}."))
    return {game.rules.key: game for module in modules for game in getattr(module, "GAMES", ())}
