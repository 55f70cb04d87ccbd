"""What makes two games alike, and how much each part counts. `benchmarks.similar --fit` finds the weights."""

from catalog.models import Term

LIKENESS = {
    "mechanic": 1.5,
    "category": 1.5,
    "series": 2.0,
    "theme": 2.0,
    "family": 2.0,
    "designer": 1.5,
    "artist": 0.5,
    "publisher": 3.0,
    "subdomain": 1.0,
    "description": 2.0,
}
"""Added for each unit of TF-IDF cosine."""
GAPS = {"weight": 1.0, "year": 1.3, "time": 0.5, "ratings": 0.4, "players": 0.0, "age": 0.0, "rating": 0.0}
"""Taken off for each unit of difference."""
WIDEST_GAP = 1.5
MERITS = {"ratings": 0.5, "rating": 0.0}
"""Added for each unit that the neighbour has."""

TELLING = {"series": 3.0, "designer": 1.0, "mechanic": 2.0, "theme": 1.0, "category": 1.0}
"""How well a shared term explains a likeness. Two games must share one of these, or have descriptions as close as:"""
CLOSE_DESCRIPTIONS = 0.15
MOST_OF_A_SERIES = 3

SERIES = ("Game: ", "Series: ")
THEMES = (
    *("Theme: ", "Mechanism: ", "Card Games: ", "Traditional ", "Animals: ", "Creatures: ", "Setting: ", "Sports: "),
    *("History: ", "Ancient: ", "Mythology: ", "Books: ", "Movies: ", "Word Games: ", "Category: ", "Players: Two"),
)


def part_of(kind: str, name: str) -> str:
    """BGG's families range from a game's own series to the shop that sold it."""
    if kind != Term.Kind.FAMILY:
        return kind
    return "series" if name.startswith("Game: ") else "theme" if name.startswith(("Series: ", *THEMES)) else "family"
