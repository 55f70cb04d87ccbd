"""What the kits of the classic card games share: rearranging the cards that a seat cannot see."""

from itertools import chain


def rearranged(packets, rng, fixed):
    """Packets of the same sizes, with all but the `fixed` cards shuffled among them."""
    hidden = [card for card in chain(*packets) if card not in fixed]
    cards = iter(rng.sample(hidden, len(hidden)))
    return tuple(tuple(card if card in fixed else next(cards) for card in packet) for packet in packets)


def hand_of(state, seat):
    return () if seat is None else state.hands[seat]
