"""What the games' tests share: a refused move, a seat's outlook, and a game played at random."""

from random import Random

import pytest

from play.games.protocol import Event, IllegalMove, Outlook


def cards(text):
    return tuple(text.split())


def refusal(rules, state, move):
    with pytest.raises(IllegalMove) as refused:
        rules.play(state, move, Random(0))
    return refused.value.rule


def play(rules, state, *moves):
    """The state after these moves, and all their events."""
    events = []
    for move in moves:
        state, happened = rules.play(state, move, Random(0))
        events += happened
    return state, events


def outlook_of(rules, state, events=()):
    seat = rules.to_move(state)
    seen = [event for event in events if event.is_seen_by(seat)]
    return Outlook(seat, rules.view(state, seat), rules.legal_moves(state), seen)


def takes_seen(state):
    """The events of a player who watched each pile being won."""
    return [Event("take", {"seat": seat, "cards": list(pile)}) for seat, pile in enumerate(state.piles)]


def random_game(rules, players, seed, **options):
    """Each state of a game, the last included, with the events that led to it."""
    rng, events = Random(seed), []
    state = rules.start(players, rules.default_options | options, rng)
    while rules.to_move(state) is not None:
        yield state, events
        state, happened = rules.play(state, rng.choice(rules.legal_moves(state)), rng)
        events = events + happened
    yield state, events
