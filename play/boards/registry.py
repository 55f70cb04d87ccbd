"""Finds the boards: each module or package beside this one may list its own in `BOARDS`."""

import pkgutil
from functools import cache
from importlib import import_module

from play import boards
from play.boards.protocol import Board


@cache
def all_boards() -> dict[str, Board]:
    """Every board, by the key of its game's rules."""
    modules = (import_module(found.name) for found in pkgutil.iter_modules(boards.__path__, f"{boards.__name__}."))
    return {board.key: board for module in modules for board in getattr(module, "BOARDS", ())}
