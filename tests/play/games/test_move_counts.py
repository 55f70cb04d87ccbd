"""How many games of each length there are (perft), by the rules and by the search's own move generator."""

import pytest

from play.games.registry import playable_games
from tests.play.games.duels import Duel

COUNTS = {
    # The usual Othello series.
    "reversi": [4, 12, 56, 244, 1396, 8200, 55092],
    # Both checkers series are in Rein Halbersma's draughts library, dctl. They part at six turns.
    "checkers": [7, 49, 302, 1469, 7361, 36768, 179740],
    "italian-checkers": [7, 49, 302, 1469, 7361, 36473, 177532],
    "oware": [6, 36, 190, 1014, 5219, 27332, 139157],
    # No mill can close in four turns, so these are 24, 24 × 23, and so on.
    "nine-mens-morris": [24, 552, 12144, 255024],
}


def count_by_depth(start, turns, depth):
    level, counts = [start], []
    for _ in range(depth):
        level = [following for node in level for following in turns(node)]
        counts.append(len(level))
    return counts


@pytest.mark.parametrize("key", COUNTS)
def test_the_search_finds_the_known_number_of_games(key):
    tree = playable_games()[key].bots.tree
    assert count_by_depth(tree.position(Duel(key).opening()), tree.turns, len(COUNTS[key])) == COUNTS[key]


@pytest.mark.parametrize("key", COUNTS)
def test_the_rules_allow_the_known_number_of_games(key):
    game, expected = Duel(key), COUNTS[key][:-2]
    assert count_by_depth(game.opening(), game.turns, len(expected)) == expected
