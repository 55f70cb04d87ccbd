"""The paragraph that sums a game up from its facts."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from catalog import wording
from catalog.models import Game

NAMED_DESIGNERS = 4
MAIN_MECHANICS = 4
TRADITIONAL_BEFORE = 1800
ANONYMOUS_AND_TRADITIONAL_BEFORE = 1900


def summary(game: Game, designers: Sequence[str], mechanics: Sequence[str]) -> str:
    sentences = (_opening(game, designers), _occasion(game), _authors(designers), _mechanics(mechanics))
    return " ".join(filter(None, sentences))


def _opening(game: Game, designers: Sequence[str]) -> str:
    is_expansion = game.kind == Game.Kind.EXPANSION
    if game.year is None:
        sentence = _("%(name)s is an expansion.") if is_expansion else _("%(name)s is a board game.")
    elif is_expansion:
        sentence = _("%(name)s is an expansion published in %(year)s.")
    elif game.year >= (TRADITIONAL_BEFORE if designers else ANONYMOUS_AND_TRADITIONAL_BEFORE):
        sentence = _("%(name)s is a board game published in %(year)s.")
    elif wording.starts_with_vowel(game.year):
        sentence = pgettext("before a vowel", "%(name)s is a traditional board game that dates back to %(year)s.")
    else:
        sentence = _("%(name)s is a traditional board game that dates back to %(year)s.")
    text = sentence % {"name": game.title, "year": wording.year(game.year)}
    return text.removesuffix(".") if text.endswith("..") else text  # "a.C." ends the sentence by itself


def _occasion(game: Game) -> str:
    facts = {"players": wording.players(game), "time": wording.time(game), "ages": wording.ages(game.min_age)}
    match [name for name, fact in facts.items() if fact]:
        case ["players", "time", "ages"]:
            return _("It is for %(players)s, takes about %(time)s and suits %(ages)s.") % facts
        case ["players", "time"]:
            return _("It is for %(players)s and takes about %(time)s.") % facts
        case ["players", "ages"]:
            return _("It is for %(players)s and suits %(ages)s.") % facts
        case ["time", "ages"]:
            return _("It takes about %(time)s and suits %(ages)s.") % facts
        case ["players"]:
            return _("It is for %(players)s.") % facts
        case ["time"]:
            return _("It takes about %(time)s.") % facts
        case ["ages"]:
            return _("It suits %(ages)s.") % facts
    return ""


def _authors(designers: Sequence[str]) -> str:
    if len(designers) > NAMED_DESIGNERS:
        return _("It was designed by %(names)s and others.") % {"names": ", ".join(designers[: NAMED_DESIGNERS - 1])}
    if not designers:
        return ""
    return _("It was designed by %(names)s.") % {"names": wording.listed(designers).removesuffix(".")}


def _mechanics(mechanics: Sequence[str]) -> str:
    if not mechanics:
        return ""
    sentence = ngettext("Its main mechanic is %(names)s.", "Its main mechanics are %(names)s.", len(mechanics))
    return sentence % {"names": wording.listed(mechanics[:MAIN_MECHANICS])}
