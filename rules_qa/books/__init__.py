"""Rulebooks as files: adding, reading, showing and deleting them."""
