"""The three actions of Titus, and how they are written as moves."""

from typing import Literal, NamedTuple

from play.games.protocol import Move, Seat
from play.games.titus.coins import COINS

MOST_PLAYERS = 4


class Action(NamedTuple):
    verb: Literal["take", "swap", "steal"]
    other: Seat = 0
    at: int = 0
    """An index into the other seat's rows for a swap, and into its scored series for a steal."""


TAKE = Action("take")
_VERBS: tuple[Literal["swap", "steal"], ...] = ("swap", "steal")
MOVES: dict[Action, Move] = {TAKE: "take"} | {
    Action(verb, other, at): f"{verb} {other} {at}"
    for verb in _VERBS
    for other in range(MOST_PLAYERS)
    for at in range(len(COINS))
}
ACTIONS = {move: action for action, move in MOVES.items()}
