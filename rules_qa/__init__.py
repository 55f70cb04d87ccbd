"""Rulebooks, and the assistant that answers from them."""
