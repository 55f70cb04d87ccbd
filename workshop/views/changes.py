"""The latest changes of all editors, and what was deleted."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from reversion.models import Version

from rules_qa.models import Rulebook
from workshop.history.recording import Act
from workshop.history.states import COLUMNS_OF
from workshop.removing import recover
from workshop.rulebooks import full_name
from workshop.views.pages import admin_url, editor, page_of, whole_number

ROWS_A_PAGE = 50


@dataclass(frozen=True, slots=True)
class Change:
    version: Any
    name: str
    kind: str
    url: str
    """Of its history. Empty where it is no longer there."""


@permission_required("catalog.change_game", raise_exception=True)
def changes_page(request: HttpRequest) -> HttpResponse:
    by_editors = _versions().exclude(revision__comment__in=(Act.FOUND, Act.OUTSIDE, Act.IMPORTED))
    page = page_of(request, by_editors, ROWS_A_PAGE)
    context = {"title": _("Recent changes"), "page": page, "changes": _described(list(page))}
    return render(request, "workshop/history/changes.html", context)


@permission_required("catalog.add_game", raise_exception=True)
def deleted_page(request: HttpRequest) -> HttpResponse:
    same_row = {name: OuterRef(name) for name in ("db", "content_type", "object_id")}
    later = Version.objects.filter(**same_row, pk__gt=OuterRef("pk"))
    deleted = _versions().filter(~Exists(later), revision__comment=Act.DELETED)
    if request.method == "POST":
        return _recover(request, get_object_or_404(deleted, pk=whole_number(request.POST.get("version"))))
    if text := request.GET.get("q", "").strip():
        deleted = deleted.filter(object_repr__icontains=text[:200])
    page = page_of(request, deleted.select_related("removal__survivor").defer("removal__dropped"), ROWS_A_PAGE)
    context = {"title": _("Deleted items"), "page": page, "changes": _described(list(page))}
    return render(request, "workshop/history/deleted.html", context)


def _recover(request: HttpRequest, version: Any) -> HttpResponse:
    try:
        row = recover(_model_of(version), version, editor(request))
    except ValidationError as error:
        messages.error(request, _("Nothing was changed. %(reason)s") % {"reason": " ".join(error.messages)})
        return redirect("admin:deleted")
    messages.success(request, _("Recovered: %(name)s.") % {"name": row})
    return redirect(admin_url(row))


def _versions() -> QuerySet[Any]:
    versions: QuerySet[Any] = Version.objects.select_related("revision__user").defer("serialized_data")
    return versions.order_by("-pk")


def _model_of(version: Any) -> Any:
    return ContentType.objects.get_for_id(version.content_type_id).model_class()


def _described(versions: list[Any]) -> list[Change]:
    present: dict[tuple[Any, str], Model] = {}
    for model in COLUMNS_OF:
        rows = Rulebook.objects.select_related("game") if model is Rulebook else model._base_manager.all()
        ids = [version.object_id for version in versions if _model_of(version) is model]
        present |= {(model, str(row.pk)): row for row in rows.filter(pk__in=ids)}
    changes = []
    for version in versions:
        model = _model_of(version)
        row = present.get((model, version.object_id))
        name = full_name(row) if isinstance(row, Rulebook) else str(row or version.object_repr)
        changes.append(
            Change(version, name, capfirst(model._meta.verbose_name), admin_url(row, "history") if row else "")
        )
    return changes
