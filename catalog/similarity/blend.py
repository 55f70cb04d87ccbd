"""What makes two games alike, and how much each part counts. `benchmarks.similar --fit` finds the weights."""

from catalog.models import Term

LIKENESS = {
    "mechanic": 1.6,
    "category": 1.5,
    "series": 0.8,
    "theme": 0.25,
    "family": 1.0,
    "designer": 1.15,
    "artist": 0.55,
    "publisher": 2.4,
    "subdomain": 0.95,
    "description": 3.1,
}
"""Added for each unit of TF-IDF cosine."""
GAPS = {
    "weight": 0.6,
    "year": 1.1,
    "time": 0.3,
    "ratings": 0.55,
    "players": 0.25,
    "solo": 0.45,
    "age": 0.2,
    "rating": 1.25,
}
"""Taken off for each unit of difference."""
WIDEST_GAPS = {"year": 1.5, "time": 2.5}
MERITS = {"ratings": 0.8, "rating": 0.45}
"""Added for each unit that the neighbour has."""

TELLING = {"series": 3.0, "designer": 1.0, "mechanic": 2.0, "theme": 0.4, "category": 1.0}
"""How well a shared term explains a likeness. Two games must share one of these, or have descriptions as close as:"""
CLOSE_DESCRIPTIONS = 0.15
MOST_OF_A_SERIES = 3

SERIES = ("Game: ", "Series: ")
THEMES = (
    "Theme: ",
    "Mechanism: ",
    "Card Games: ",
    "Word Games: ",
    "Traditional ",
    "Setting: ",
    "Sports: ",
    "History: ",
)


def part_of(kind: str, name: str) -> str:
    """BGG's families range from a game's own series to the shop that sold it."""
    if kind != Term.Kind.FAMILY:
        return kind
    return "series" if name.startswith("Game: ") else "theme" if name.startswith(("Series: ", *THEMES)) else "family"
