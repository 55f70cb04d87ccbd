"""Finds the passages of a game's rulebooks that are closest to a question."""
