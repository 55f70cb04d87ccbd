"""Scopa: its rules and its bots."""

from play.games.protocol import Playable
from play.games.scopa.bots import ScopaBots
from play.games.scopa.rules import Scopa

GAMES = [Playable(Scopa(), ScopaBots())]
