"""What the shared suite must know of backgammon."""

from play.games.backgammon.movement import BAR
from play.games.backgammon.rules import NAMES


def check_pieces(state):
    white, black = state.sides
    assert sum(white) == sum(black) == 15
    assert min(white + black) >= 0
    assert not any(white[point] and black[BAR - point] for point in range(1, BAR))


def near_misses(state):
    origins = [point for point in range(1, BAR + 1) if state.sides[state.turn][point] or point in (12, BAR)]
    distances = {*state.dice, sum(state.dice), -1}
    hops = {(origin, min(max(origin - distance, 0), BAR - 1)) for origin in origins for distance in distances}
    return ["roll", *(f"move {NAMES[origin]} {NAMES[target]}" for origin, target in sorted(hops))]
