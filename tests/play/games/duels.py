"""Ways to drive a two-player board game from a test."""

from random import Random

from play.games.registry import playable_games
from tests.play.games.card_tables import play, refusal


class Duel:
    def __init__(self, key):
        self.rules = playable_games()[key].rules

    def opening(self):
        return self.rules.start(2, {}, Random(0))

    def after(self, state, *moves):
        return play(self.rules, state, *moves)[0]

    def events(self, state, move):
        return [event.kind for event in play(self.rules, state, move)[1]]

    def moves(self, state):
        return set(self.rules.legal_moves(state))

    def refusal(self, state, move):
        return refusal(self.rules, state, move)

    def turns(self, state):
        """Every state in which this turn can end, made one legal move at a time."""
        seat = self.rules.to_move(state)
        for move in self.rules.legal_moves(state):
            following = self.after(state, move)
            yield from self.turns(following) if self.rules.to_move(following) == seat else [following]
