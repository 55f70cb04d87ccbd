"""The page of a table with enforced rules, and all that its buttons do."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import retarget

from accounts.visitors import ensure_visitor, visitor
from play import moves, opening, seating
from play.limits import HINTS, MOVES, NEW_TABLES, SEAT_CHANGES
from play.models import Table
from play.refusals import BadInput, Conflict, Refused, Stale, Thinking
from play.sitting import Sitting
from play.views.access import find_table, is_public, number_in
from runtime.htmx import go_to, is_htmx

LONGEST_SELECTION = 200


def table_page(request: HttpRequest, table: Table) -> HttpResponse:
    data = request.POST if request.method == "POST" else request.GET
    sitting = Sitting(table, visitor(request), number_in(data, "holder"))
    if not request.headers.get("X-Tab-Hidden"):
        seating.note_presence(table, sitting.user)
    is_current = number_in(data, "version") == table.version
    if is_current:
        sitting.selected = data.get("select", data.get("selected", ""))[:LONGEST_SELECTION]
        sitting.hint = data.get("hinted", "")
    if request.method == "POST":
        return _press(request, sitting)
    if not (is_current and is_htmx(request)):
        return _show(request, sitting)
    if data.get("presence") == sitting.presence:
        return HttpResponse(status=204)
    return retarget(render(request, "play/table/seats.html", {"sitting": sitting, "table": table}), "#seats")


def _press(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    """Buttons that only change what is shown answer at once. The others change the table, and show it as it then is."""
    button = "move" if "move" in request.POST else request.POST.get("do", "")
    try:
        if button == "hint":
            HINTS.spend(request)
            sitting.hint, sitting.selected = moves.hint(sitting.table, sitting.seat, _version(request)), ""
        if button == "hint" or "select" in request.POST:
            return _show(request, sitting)
        if button == "rematch":
            NEW_TABLES.spend(request)
            return go_to(request, opening.rematch(sitting.table, sitting.user).get_absolute_url())
        if button not in CHANGES:
            raise BadInput(_("That is not something to do at this table."))
        changed = CHANGES[button](request, sitting)
    except Refused as refusal:
        if isinstance(refusal, Thinking) and is_htmx(request):
            return HttpResponse(status=204)
        return _show(request, _anew(request, sitting) if isinstance(refusal, Conflict) else sitting, refusal)
    if is_htmx(request):
        return _show(request, Sitting(changed, sitting.user, sitting.holder) if changed else _anew(request, sitting))
    holder = f"?holder={sitting.holder}" if sitting.shares_device and sitting.holder is not None else ""
    return redirect(sitting.table.get_absolute_url() + holder)


def _move(request: HttpRequest, sitting: Sitting) -> Table:
    MOVES.spend(request)
    return moves.make_move(sitting.table, sitting.seat, _version(request), request.POST["move"])


def _advance(request: HttpRequest, sitting: Sitting) -> None:
    """The table is then read anew, as someone may have read a count while the bot thought."""
    MOVES.spend(request)
    moves.advance(sitting.table, _version(request))


def _read(request: HttpRequest, sitting: Sitting) -> None:
    MOVES.spend(request)
    seating.note_read(sitting.table, sitting.user, number_in(request.POST, "read") or 0)


def _reveal(request: HttpRequest, sitting: Sitting) -> None:
    if _version(request) != sitting.table.version:
        raise Stale
    sitting.holder = sitting.table.to_move


def _sit(request: HttpRequest, sitting: Sitting) -> None:
    number = _seat(request)
    seating.sit_down(sitting.table, ensure_visitor(request), request.POST.get("name", ""), number)


def _seat(request: HttpRequest) -> int | None:
    """The seat that a change of seating is about, which counts against the limit on such changes."""
    SEAT_CHANGES.spend(request)
    return number_in(request.POST, "seat")


CHANGES: dict[str, Callable[[HttpRequest, Sitting], Table | None]] = {
    "move": _move,
    "advance": _advance,
    "read": _read,
    "reveal": _reveal,
    "sit": _sit,
    "stand": lambda request, at: seating.stand_up(at.table, at.user, _seat(request)),
    "rename": lambda request, at: seating.rename(at.table, at.user, _seat(request), request.POST.get("name", "")),
    "give": lambda request, at: seating.give_to_bot(at.table, at.user, _seat(request), request.POST.get("level", "")),
    "take_back": lambda request, at: seating.take_back(at.table, at.user, _seat(request)),
    "resign": lambda request, at: seating.resign(at.table, at.user, _seat(request)),
}


def _version(request: HttpRequest) -> int:
    return number_in(request.POST, "version") or 0


def _anew(request: HttpRequest, sitting: Sitting) -> Sitting:
    return Sitting(find_table(request, sitting.table.pk), visitor(request), sitting.holder)


def _show(request: HttpRequest, sitting: Sitting, refusal: Refused | None = None) -> HttpResponse:
    table = sitting.table
    # A double tap, or two browsers that nudge one bot, need no apology: the table as it stands is the answer.
    told = None if isinstance(refusal, Stale) else refusal
    context = {"sitting": sitting, "table": table, "game": table.game, "refusal": told}
    if not table.is_waiting:
        context |= {"scene": sitting.in_sight, "board": sitting.board.draw(sitting.in_sight)}
    elif sitting.can_sit:
        context["name"] = request.POST.get("name") or opening.usual_name(sitting.user)
    status = refusal.status if refusal else 200
    if is_htmx(request):
        return render(request, "play/table/table.html", context, status=status)
    return render(request, "play/table.html", context | {"is_public": is_public(table)}, status=status)
