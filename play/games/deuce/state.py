"""A position of Deuce."""

from typing import Literal

from msgspec import Struct

from play.games.deuce.cards import Cards
from play.games.protocol import Seat


class LastHand(Struct, frozen=True):
    winner: Seat | None
    """None when the hand was void."""
    points: int


class DeuceState(Struct, frozen=True):
    hands: tuple[Cards, ...]
    piles: tuple[Cards, ...]
    """Each seat's two top cards, or none before it opens."""
    deck: Cards
    """Drawn from the end."""
    scores: tuple[int, ...]
    target: int
    lead: Seat
    turn: Seat
    phase: Literal["open", "play", "drawn"] = "open"
    buried: Cards = ()
    """The cards under the piles' tops."""
    passes: int = 0
    last_hand: LastHand | None = None
