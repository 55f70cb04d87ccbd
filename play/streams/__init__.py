"""Server-sent events that say when a table's version has changed."""

from play.streams.app import application

__all__ = ["application"]
