"""Tables, their seats and their moves."""

from play.models.tables import Move, Seat, Table

__all__ = ["Move", "Seat", "Table"]
