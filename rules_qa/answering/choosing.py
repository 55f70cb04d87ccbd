"""Which of a game's books a question is put to, so that no rule is cited twice in two languages."""

from collections.abc import Sequence

from rules_qa.models import Rulebook

SAME_LENGTH = 0.7


def without_translations(books: Sequence[Rulebook], language: str) -> list[Rulebook]:
    """Leaves out each book whose twin in `language` is there too."""
    wanted = [book for book in books if book.language == language]
    return [book for book in books if book in wanted or not any(_are_twins(book, other) for other in wanted)]


def _are_twins(book: Rulebook, other: Rulebook) -> bool:
    """Two expansions may be alike in all but their subject, and someone's own upload is always searched."""
    if book.house_key or other.house_key:
        return book.house_key == other.house_key
    shorter, longer = sorted((book.characters, other.characters))
    return (
        book.kind == other.kind == Rulebook.Kind.RULES
        and book.official == other.official
        and not (book.is_private or other.is_private)
        and shorter >= SAME_LENGTH * longer
    )
