"""Backgammon: a single game, with gammons and no doubling cube."""

from play.games.backgammon.bots import BackgammonBots
from play.games.backgammon.rules import Backgammon
from play.games.protocol import Playable

RULES = Backgammon()
GAMES = (Playable(RULES, BackgammonBots(RULES)),)
