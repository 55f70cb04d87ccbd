"""Deuce at the table."""

from play.boards.deuce.board import DeuceBoard

BOARDS = (DeuceBoard(),)
