"""Titus: line up two-faced coins in rows of four, and remember what lies underneath."""

from play.games.protocol import Playable
from play.games.titus.bots import TitusBots
from play.games.titus.rules import Titus

GAMES = (Playable(Titus(), TitusBots()),)
