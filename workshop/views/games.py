"""Merging and deleting games, and the rulebooks on a game's form."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import ProtectedError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from catalog.bulk import Turns
from catalog.models import Game
from rules_qa.models import Rulebook
from workshop.forms.merging import MergeForm
from workshop.history.comparing import Comparer
from workshop.history.states import states_of
from workshop.merging import gains_from, merge
from workshop.removing import belongings_of, delete
from workshop.views.pages import admin_url, editor


def books_of(game: Game) -> list[Rulebook]:
    return list(Rulebook.objects.of(game).filter(owner=None).current())


def rulebooks_fragment(request: HttpRequest, game: Game) -> HttpResponse:
    return render(request, "workshop/games/rulebooks.html", {"row": game, "books": books_of(game)})


@permission_required("catalog.delete_game", raise_exception=True)
def merge_page(request: HttpRequest, duplicate: Game, context: dict[str, Any]) -> HttpResponse:
    form = MergeForm(request.GET if "into" in request.GET else None, duplicate=duplicate)
    context |= {"form": form}
    if not form.is_valid():
        return render(request, "workshop/games/merge.html", context)
    survivor = form.cleaned_data["into"]
    if request.method == "POST":
        merge(duplicate, survivor, editor(request))
        text = _("“%(name)s” is merged into this game. To undo that, recover it from “Deleted items”.")
        messages.success(request, text % {"name": duplicate.title})
        return redirect(admin_url(survivor))
    states = states_of(Game, [duplicate.pk, survivor.pk])
    gains = gains_from(states[duplicate.pk], states[survivor.pk])
    context |= {
        "survivor": survivor,
        "belongings": belongings_of([duplicate])[0].in_words,
        "differences": Comparer(Game, states.values()).compare(states[survivor.pk], gains),
    }
    return render(request, "workshop/games/merge.html", context)


def deletion_page(request: HttpRequest, games: Sequence[Game], *, is_confirmed: bool, back: str) -> HttpResponse:
    belongings = belongings_of(games)
    free = [each for each in belongings if not each.prevent_deletion]
    if is_confirmed and free:
        _delete([each.game for each in free], request)
        return redirect(admin_url(Game, "changelist"))
    one = _("Delete “%(name)s”?") % {"name": games[0].title}
    context = {
        "title": one if len(games) == 1 else _("Delete these games?"),
        "free": free,
        "held": [each for each in belongings if each.prevent_deletion],
        "back": back,
    }
    return render(request, "workshop/games/delete.html", context)


def _delete(games: Sequence[Game], request: HttpRequest) -> None:
    deleted, turns = 0, Turns()
    for game in games:
        try:
            with turns.take():
                delete(game, editor(request))
            deleted += 1
        except ProtectedError:
            messages.error(request, _("A player has just started using %(name)s, so it stays.") % {"name": game})
    text = ngettext(
        "%(count)s game was deleted. You can recover it from “Deleted items”.",
        "%(count)s games were deleted. You can recover them from “Deleted items”.",
        deleted,
    )
    messages.success(request, text % {"count": deleted})
