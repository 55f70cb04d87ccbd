"""Seeded games of any rules, recorded move by move for the shared suites."""

from dataclasses import dataclass
from functools import cache
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from play.games.protocol import Outlook, Rules
from play.games.registry import playable_games

KEYS = sorted(playable_games())
MOST_MOVES = 20_000


def examples(count):
    return settings(
        max_examples=count, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


@dataclass(frozen=True, repr=False)
class Moment:
    """A position, with the events of each move that led to it."""

    rules: Rules
    players: int
    seed: int
    state: object
    log: list
    moves_made: int

    def __repr__(self):
        return f"<{self.rules.key} for {self.players}, seed {self.seed}, after {self.moves_made} moves: {self.state}>"

    @property
    def to_move(self):
        return self.rules.to_move(self.state)

    @property
    def legal_moves(self):
        return self.rules.legal_moves(self.state)

    @property
    def events(self):
        return self.log[self.moves_made - 1] if self.moves_made else []

    @property
    def viewers(self):
        return [*range(self.players), None]

    def outlook(self):
        seat = self.to_move
        seen = [event for events in self.log[: self.moves_made] for event in events if event.is_seen_by(seat)]
        return Outlook(seat, self.rules.view(self.state, seat), self.legal_moves, seen)


def quick_options(rules):
    return rules.default_options | dict(rules.quick_options)


def full_options(rules):
    """The whole game, with every flag on."""
    return {option.name: option.default if option.allowed else True for option in rules.options}


def play_through(rules, players, options, seed):
    """Every moment of a game in which all seats move at random."""
    rng, log = Random(seed), []
    moments = [Moment(rules, players, seed, rules.start(players, options, rng), log, 0)]
    while moments[-1].to_move is not None:
        assert len(log) < MOST_MOVES, f"The game does not end: {moments[-1]}"
        state, events = rules.play(moments[-1].state, rng.choice(moments[-1].legal_moves), rng)
        log.append(events)
        moments.append(Moment(rules, players, seed, state, log, len(log)))
    return moments


@cache
def recorded(key):
    """A quick game for each number of players, and a full one."""
    rules = playable_games()[key].rules
    quick = [play_through(rules, players, quick_options(rules), seed=players) for players in rules.players]
    return [*quick, play_through(rules, rules.players[0], full_options(rules), seed=0)]


@cache
def landmarks(key):
    """For each recorded game: its start, its end, and the first moment after each kind of event."""
    found = []
    for game in recorded(key):
        firsts = {event.kind: moment.moves_made for moment in reversed(game) for event in moment.events}
        found += [game[at] for at in sorted({0, *firsts.values(), len(game) - 1})]
    return found


def moments_in_play(key):
    return st.sampled_from(recorded(key)).flatmap(lambda game: st.integers(0, len(game) - 2).map(game.__getitem__))
