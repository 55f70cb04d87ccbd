"""Hearts: its rules and its bots."""

from play.games.hearts.bots import HeartsBots
from play.games.hearts.rules import Hearts
from play.games.protocol import Playable

GAMES = [Playable(Hearts(), HeartsBots())]
