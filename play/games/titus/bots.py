"""Titus's three opponents."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from play.bots.montecarlo import best_move, lead_of
from play.games.protocol import Bots, Move, Outlook, Seat
from play.games.titus.actions import ACTIONS, MOVES, Action
from play.games.titus.coins import FACES, SERIES_LENGTH, Coin, Rows, either_way, sides_joined
from play.games.titus.memory import Memory
from play.games.titus.rules import Titus, act, choices
from play.games.titus.state import TitusState

PLAYOUTS = 600
MOVES_SEARCHED = 5
HORIZON = 10
W = {"r1": 0.12, "r2": 0.32, "r3": 0.6, "again": 0.2, "gift": 1.0, "leave": 0.5, "lost": 1.0}


def _gain(below: int, above: int) -> float:
    worth = (0, W["r1"], W["r2"], W["r3"], 1, 1)
    joins_below, joins_above = sides_joined(below, above)
    below, above = below * joins_below, above * joins_above
    return worth[below + 1 + above] - worth[below] - worth[above]


GAIN = [[_gain(below, above) for above in range(SERIES_LENGTH)] for below in range(SERIES_LENGTH)]


class TitusBots(Bots):
    def easy(self, outlook: Outlook, rng: Random) -> Move:
        """Takes a coin that fits, and otherwise tries its luck. It remembers nothing."""
        top, rows = outlook.view["deck_top"], outlook.view["rows"][outlook.seat]
        if any(top in (row[0] - 1, row[-1] + 1) for row in rows) or rng.random() < 0.5:
            return "take"
        return rng.choice(outlook.legal_moves)

    def normal(self, outlook: Outlook, rng: Random) -> Move:
        return _ranked(Memory(outlook))[0]

    def hard(self, outlook: Outlook, rng: Random, deadline: float) -> Move:
        memory = Memory(outlook)

        def playout(state: TitusState, move: Move, rng: Random) -> float:
            return _worth(_play_on(state, ACTIONS[move], memory), outlook.seat)

        moves = _ranked(memory)[:MOVES_SEARCHED]
        return best_move(moves, memory.imagine, playout, rng, budget=PLAYOUTS, deadline=deadline)


def _ranked(memory: Memory) -> list[Move]:
    merits = _merits(memory.table, memory.known, memory.undersides)
    return [MOVES[action] for _merit, action, _coin in sorted(merits, reverse=True)]


def _play_on(state: TitusState, action: Action, memory: Memory) -> TitusState:
    known, coin = set(memory.known), dict(choices(state))[action]
    for _action in range(HORIZON):
        if action.verb != "take":
            known.add(either_way(coin))
        state, _events = act(state, action)
        if state.is_round_over:
            break
        _merit, action, coin = max(_merits(state, known, memory.undersides))
    return state


def _worth(state: TitusState, seat: Seat) -> float:
    points = [float(x) for x in state.round_points()]
    if not state.is_round_over:
        worth = (0, W["r1"], W["r2"], W["r3"])
        scale = state.victory[0] * min(1, len(state.deck) / 10)
        for other, rows in enumerate(state.rows):
            points[other] += scale * sum(worth[len(row)] for row in rows)
        points[state.turn] += scale * 0.1 * 1
    return lead_of(Titus(), points, seat)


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


def _merits(
    state: TitusState, known: Collection[Coin], undersides: Mapping[int, Sequence[int]]
) -> list[tuple[float, Action, Coin]]:
    top, players = state.deck[-1][0], len(state.rows)
    neighbours = [_neighbours(rows) for rows in state.rows]
    gifts = [GAIN[below[top]][above[top]] for below, above in neighbours]
    again = W["again"] if state.actions_left > 1 else 0
    gains = [
        GAIN[below][above] + (again if below or above else 0)
        for below, above in zip(*neighbours[state.turn], strict=True)
    ]
    merits = []
    for action, coin in choices(state):
        if action.verb == "take":
            merits.append((gains[top], action, coin))
            continue
        odds = coin[1:] if either_way(coin) in known else undersides[coin[0]]
        merit = sum([gains[face] for face in odds]) / len(odds)
        if action.verb == "swap":
            merit += (W["lost"] * W["r1"] - W["gift"] * gifts[action.other]) / (players - 1)
        else:
            merit -= W["leave"] * (gifts[(state.turn + 1) % players] - 0.25) / (players - 1)
        merits.append((merit, action, coin))
    return merits
