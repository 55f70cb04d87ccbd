"""Games with rules, and tables with visitors at them."""

import pytest

from play.games.registry import playable_games
from tests.play.tables.visitors import Visitor


@pytest.fixture
def games(make_game):
    return {key: make_game(key.title(), slug=key, rules_key=key) for key in playable_games()}


@pytest.fixture
def anna(games):
    return Visitor("Anna")


@pytest.fixture
def bruno(games):
    return Visitor("Bruno")


@pytest.fixture
def stranger(games):
    return Visitor("Carla")


@pytest.fixture
def checkers(anna, bruno):
    """A game between two browsers, with Anna to move."""
    anna.set_up("checkers", "here", "online")
    bruno.join(anna)
    anna.press("read")
    bruno.press("read")
    return anna.table
