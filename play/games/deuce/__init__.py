"""Deuce: shed your cards on anyone's two piles, and go out with the highest pair."""

from play.games.deuce.bots import DeuceBots
from play.games.deuce.rules import Deuce
from play.games.protocol import Playable

GAMES = (Playable(Deuce(), DeuceBots()),)
