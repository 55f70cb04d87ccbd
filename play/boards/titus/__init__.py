"""Titus at the table."""

from play.boards.titus.board import TitusBoard

BOARDS = (TitusBoard(),)
