"""A row's versions: what each changed, how it differs from now, and going back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.history.comparing import Comparer, Difference
from workshop.history.recording import Act, catch_up, state_in, versions_of
from workshop.history.reverting import restore_version, undo_version
from workshop.history.states import state_of
from workshop.views.pages import admin_url, editor, page_of, whole_number

VERSIONS_A_PAGE = 20


@dataclass(frozen=True, slots=True)
class Step:
    version: Any
    differences: list[Difference]
    is_latest: bool

    @property
    def can_be_undone(self) -> bool:
        """A merge is undone by recovering the duplicate."""
        return bool(self.differences) and self.version.revision.comment != Act.MERGED


def history_page(request: HttpRequest, row: Model, context: dict[str, Any]) -> HttpResponse:
    if request.method == "POST":
        return _go_back(request, row, undo_version, _("That change is undone."))
    catch_up(type(row), [row.pk])
    page = page_of(request, versions_of(row), VERSIONS_A_PAGE)
    versions = list(versions_of(row)[page.start_index() - 1 : page.end_index() + 1])
    states = list(map(state_in, versions))
    comparer = Comparer(type(row), states)
    steps = [
        Step(version, comparer.compare(before, after), is_latest=page.start_index() + at == 1)
        for at, (version, after, before) in enumerate(zip(versions, states, [*states[1:], states[-1]], strict=True))
    ]
    context |= {"steps": steps[:VERSIONS_A_PAGE], "page": page}
    return render(request, "workshop/history/history.html", context)


def version_page(request: HttpRequest, row: Model, context: dict[str, Any]) -> HttpResponse:
    if request.method == "POST":
        return _go_back(request, row, restore_version, _("That version is restored."))
    version = get_object_or_404(versions_of(row), pk=whole_number(request.GET.get("version")))
    now, then = state_of(row), state_in(version)
    differences = Comparer(type(row), [now, then]).compare(now, then)
    context |= {"version": version, "differences": differences}
    return render(request, "workshop/history/version.html", context)


def _go_back(request: HttpRequest, row: Model, how: Callable[[Model, Any, User], None], done: str) -> HttpResponse:
    version = get_object_or_404(versions_of(row), pk=whole_number(request.POST.get("version")))
    try:
        how(row, version, editor(request))
    except ValidationError as error:
        messages.error(request, _("Nothing was changed. %(reason)s") % {"reason": " ".join(error.messages)})
    except IntegrityError:
        messages.error(request, _("Someone has just saved something with the same name or address. Try again."))
    else:
        messages.success(request, done)
    return redirect(admin_url(row, "history"))
