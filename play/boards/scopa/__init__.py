"""Scopa's board."""

from play.boards.scopa.board import ScopaBoard

BOARDS = (ScopaBoard(),)
