"""What the shared suite must know of Oware."""

from play.games.oware.rules import MOVES


def check_pieces(state):
    assert sum(state.pits) + sum(state.scores) == 48
    assert len(state.pits) == 12
    assert min(state.pits) >= 0


def near_misses(state):
    return list(MOVES)
