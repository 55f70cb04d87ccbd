"""A game's facts as short phrases, with numbers as the reader's language writes them. Unknown gives ""."""

from collections.abc import Sequence

from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from catalog.models import Game

ITALIAN_MARKS = str.maketrans(",.", ".,")
LONG_MINUTES = 600


def number(value: float, decimals: int = 0) -> str:
    text = f"{value:,.{decimals}f}"
    return text.translate(ITALIAN_MARKS) if get_language() == "it" else text


def starts_with_vowel(value: int) -> bool:
    """Italian articles change before uno, otto, undici, ottanta, ottocento and so on."""
    return abs(value) in (1, 11) or str(abs(value)).startswith("8")


def listed(words: Sequence[str], *, either: bool = False) -> str:
    if len(words) < 2:
        return "".join(words)
    sentence = _("%(first)s or %(last)s") if either else _("%(first)s and %(last)s")
    return sentence % {"first": ", ".join(words[:-1]), "last": words[-1]}


def year(value: int | None) -> str:
    if value is None:
        return ""
    return str(value) if value > 0 else _("%(year)s BC") % {"year": -value}


def player_count(count: int) -> str:
    return ngettext("%(count)s player", "%(count)s players", count) % {"count": count}


def players(game: Game) -> str:
    fewest, most = game.min_players, game.max_players
    if fewest and most:
        return player_count(most) if fewest == most else _("%(range)s players") % {"range": f"{fewest}–{most}"}
    if fewest:
        return _("%(count)s or more players") % {"count": fewest}
    if most:
        return player_count(1) if most == 1 else _("%(count)s players at most") % {"count": most}
    return ""


def player_range(game: Game) -> str:
    """Digits alone, to stand beside an icon."""
    fewest, most = game.min_players, game.max_players
    if fewest and most:
        return str(most) if fewest == most else f"{fewest}–{most}"
    return f"{fewest}+" if fewest else f"≤{most}" if most else ""


def counts(values: Sequence[int]) -> str:
    """Choices of a number of players: "3 or 4", "2, 4 or 6", "4–8"."""
    if len(values) > 2 and values[-1] - values[0] == len(values) - 1:
        return f"{values[0]}–{values[-1]}"
    return listed([str(value) for value in values], either=True)


def short_time(game: Game) -> str:
    amount, in_hours = _time_range(game)
    return amount and (_("%(amount)s hours") if in_hours else _("%(amount)s min")) % {"amount": amount}


def time(game: Game) -> str:
    amount, in_hours = _time_range(game)
    if in_hours:
        return short_time(game)
    return amount and ngettext("%(amount)s minute", "%(amount)s minutes", 1 if amount == "1" else 2) % {
        "amount": amount
    }


def _time_range(game: Game) -> tuple[str, bool]:
    ends = sorted({minutes for minutes in (game.min_time, game.max_time) if minutes})
    in_hours = bool(ends) and ends[-1] >= LONG_MINUTES and all(minutes % 60 == 0 for minutes in ends)
    return "–".join(number(minutes // 60 if in_hours else minutes) for minutes in ends), in_hours


def ages(age: int | None) -> str:
    if not age:
        return ""
    if age == 1:
        return _("ages 1 and up")
    if starts_with_vowel(age):
        return pgettext("before a vowel", "ages %(age)s and up") % {"age": age}
    return _("ages %(age)s and up") % {"age": age}
