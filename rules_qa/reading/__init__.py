"""Turns rulebook files into passages, with their headings and their boxes on the page."""
