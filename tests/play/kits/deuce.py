"""What the shared suite must know of Deuce."""

from collections import Counter
from itertools import chain, combinations_with_replacement, islice

from msgspec.structs import replace

PACK = Counter([f"{colour}{number}" for colour in "RYGB" for number in range(11)] + ["W"] * 6 + ["X"] * 2)


def check_pieces(state):
    assert Counter(chain(*state.hands, *state.piles, state.deck, state.buried)) == PACK


def disguise(state, seat, rng):
    hidden = list(chain(state.deck, *(hand for other, hand in enumerate(state.hands) if other != seat)))
    cards = iter(rng.sample(hidden, len(hidden)))
    hands = tuple(hand if other == seat else tuple(islice(cards, len(hand))) for other, hand in enumerate(state.hands))
    return replace(state, hands=hands, deck=tuple(cards))


def near_misses(state):
    cards = sorted({*state.hands[state.turn], *state.deck[:2]})
    opens = [f"open {card} {other}" for card, other in combinations_with_replacement(cards[:8], 2)]
    plays = [f"play {card} {seat} {pile}" for card in cards for seat in range(len(state.hands) + 1) for pile in (0, 1)]
    return ["draw", "pass", *opens, *plays]
