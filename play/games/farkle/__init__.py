"""Farkle: its rules and its bots."""

from play.games.farkle.bots import FarkleBots
from play.games.farkle.rules import Farkle
from play.games.protocol import Playable

GAMES = [Playable(Farkle(), FarkleBots())]
