"""Briscola: its rules and its bots."""

from play.games.briscola.bots import BriscolaBots
from play.games.briscola.rules import Briscola
from play.games.protocol import Playable

GAMES = [Playable(Briscola(), BriscolaBots())]
