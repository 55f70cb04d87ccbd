"""How good an action or a position looks in Titus. The weights were fitted by self-play, in victory cards."""

from collections.abc import Collection, Mapping, Sequence

from play.games.titus.actions import Action
from play.games.titus.coins import FACES, SERIES_LENGTH, Coin, Rows, either_way, sides_joined
from play.games.titus.rules import choices
from play.games.titus.state import TitusState

ROW_WORTH = (0, 0.09, 0.19, 0.5, 1, 1)
"""By length."""
ANOTHER_ACTION, SINGLE_TAKEN, GIFT_MADE, DECK_COIN_LEFT = 0.87, 0.13, 0.36, 0.25
USUAL_GAIN = 0.25
COINS_TO_FINISH_A_ROW = 10


def _gain(below: int, above: int) -> float:
    joins_below, joins_above = sides_joined(below, above)
    below, above = below * joins_below, above * joins_above
    return ROW_WORTH[below + 1 + above] - ROW_WORTH[below] - ROW_WORTH[above]


GAIN = [[_gain(below, above) for above in range(SERIES_LENGTH)] for below in range(SERIES_LENGTH)]
"""What a new coin adds to a display, by the lengths of the rows below and above it."""


def merits(
    state: TitusState, known: Collection[Coin], undersides: Mapping[int, Sequence[int]]
) -> list[tuple[float, Action, Coin]]:
    """Each action's expected gain, and its coin. Only a `known` coin's underside is read: the others go by the odds."""
    top, opponents = state.deck[-1][0], len(state.rows) - 1
    neighbours = [_neighbours(rows) for rows in state.rows]
    gifts = [GAIN[below[top]][above[top]] for below, above in neighbours]
    again = ANOTHER_ACTION if state.actions_left > 1 else 0
    lengths = zip(*neighbours[state.turn], strict=True)
    gains = [GAIN[below][above] + (again if below or above else 0) for below, above in lengths]
    left_for_next = DECK_COIN_LEFT * (gifts[(state.turn + 1) % len(gifts)] - USUAL_GAIN)
    judged = []
    for action, coin in choices(state):
        if action.verb == "take":
            judged.append((gains[top], action, coin))
            continue
        odds = coin[1:] if either_way(coin) in known else undersides[coin[0]]
        harm = SINGLE_TAKEN - GIFT_MADE * gifts[action.other] if action.verb == "swap" else -left_for_next
        judged.append((sum([gains[face] for face in odds]) / len(odds) + harm / opponents, action, coin))
    return judged


def prospects(state: TitusState) -> list[float]:
    """Each seat's points in this round, plus what its unfinished rows promise while the deck lasts."""
    card = state.victory[0] * min(1, len(state.deck) / COINS_TO_FINISH_A_ROW) if state.victory else 0
    promises = [sum(ROW_WORTH[len(row)] for row in rows) for rows in state.rows]
    promises[state.turn] += ROW_WORTH[1]
    return [points + card * promise for points, promise in zip(state.round_points(), promises, strict=True)]


def _neighbours(rows: Rows) -> tuple[list[int], list[int]]:
    """By face: the length of the longest row that ends just below it, and of the longest that starts just above."""
    below, above = [0] * (FACES.stop + 1), [0] * (FACES.stop + 1)
    for row in rows:
        length, before, after = len(row), row[0][0] - 1, row[-1][0] + 1
        if length > below[after]:
            below[after] = length
        if length > above[before]:
            above[before] = length
    return below, above
