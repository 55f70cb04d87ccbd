"""Deuce's three opponents."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from play.bots.montecarlo import Playout, best_move, lead_of
from play.games.deuce.cards import (
    MATCHING,
    PLAY_MOVES,
    PLAYS,
    RAINBOW,
    VALUE,
    Card,
    Piles,
    Play,
    X,
    legal_plays,
    open_move,
    opening_pairs,
)
from play.games.deuce.memory import Memory
from play.games.deuce.rules import Deuce, can_draw
from play.games.deuce.state import DeuceState
from play.games.protocol import Bots, Move, Outlook, Seat

PLAYOUTS = 600


class DeuceBots(Bots):
    def easy(self, outlook: Outlook, rng: Random) -> Move:
        """Any card that can be played, with no thought for the totals."""
        return rng.choice([move for move in outlook.legal_moves if move != "draw"] or outlook.legal_moves)

    def normal(self, outlook: Outlook, rng: Random) -> Move:
        return _ranked(outlook)[0]

    def hard(self, outlook: Outlook, rng: Random, deadline: float) -> Move:
        memory, players = Memory(outlook), len(outlook.view["scores"])
        rules = Deuce()

        def single_hand(rng: Random) -> DeuceState:
            return replace(memory.imagine(rng), scores=(0,) * players, target=1)

        playout = Playout(rules, _rule_of_thumb, lambda state: lead_of(rules, state.scores, outlook.seat))
        return best_move(_ranked(outlook)[:8], single_hand, playout, rng, budget=PLAYOUTS, deadline=deadline)


def _ranked(outlook: Outlook) -> list[Move]:
    view = outlook.view
    if view["phase"] == "open":
        return [open_move(*pair) for pair in sorted(opening_pairs(view["hand"]), key=_opening_merit, reverse=True)]
    plays = [PLAYS[move] for move in outlook.legal_moves if move in PLAYS]
    plays.sort(key=lambda play: -_merit(play, outlook.seat, view["hand"], view["piles"]))
    return [PLAY_MOVES[play] for play in plays] + [move for move in outlook.legal_moves if move not in PLAYS]


def _rule_of_thumb(state: DeuceState, rng: Random) -> Move:
    seat, hand = state.turn, state.hands[state.turn]
    if state.phase == "open":
        return open_move(*max(opening_pairs(hand), key=_opening_merit))
    if plays := legal_plays(seat, hand, state.piles):
        return PLAY_MOVES[max(plays, key=lambda play: _merit(play, seat, hand, state.piles))]
    return "draw" if can_draw(state) else "pass"


def _opening_merit(pair: tuple[Card, Card]) -> float:
    return sum(VALUE[card] - 12 * (card == RAINBOW) + 12 * (card == X) for card in pair)


def _merit(play: Play, seat: Seat, hand: Sequence[Card], piles: Piles) -> float:
    card, owner, pile = play
    gain = VALUE[card] - VALUE[piles[owner][pile]]
    followers = len(MATCHING[card].intersection(hand))
    return (gain if owner == seat else -gain) + followers - 12 * (card == RAINBOW) + 12 * (card == X)
