"""What the shared suite must know of Briscola."""

from itertools import chain

from msgspec.structs import replace

from tests.play.kits.packets import hand_of, rearranged
from tests.play.kits.scopa import PACK


def check_pieces(state):
    left_out = ["C2"] if len(state.hands) == 3 else []
    assert sorted(chain(state.deck, state.trick.cards, *state.hands, *state.piles, left_out)) == PACK


def disguise(state, seat, rng):
    shown = [state.briscola, *hand_of(state, seat)]
    if seat is not None and len(state.hands) == 4 and not state.deck:
        shown += state.hands[(seat + 2) % 4]
    deck, *hands = rearranged((state.deck, *state.hands), rng, fixed=shown)
    return replace(state, deck=deck, hands=tuple(hands))


def near_misses(state):
    return [f"play {card}" for card in chain(*state.hands, [state.briscola, "C2"])]
