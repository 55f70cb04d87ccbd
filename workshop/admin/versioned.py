"""The admin of a model whose every change is kept as a version."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from workshop import removing
from workshop.admin.base import Row, WorkshopAdmin
from workshop.history.recording import Act, changing, record
from workshop.history.writing import write
from workshop.views import history
from workshop.views.pages import Link, admin_url, editor


class VersionedAdmin(WorkshopAdmin[Row]):
    """Its form is a `GuardedForm`."""

    def more_routes(self) -> dict[str, Callable[[HttpRequest, Row], Any]]:
        return {"version": self.framed(history.version_page)}

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return self.framed(history.history_page)(request, self.row_or_404(request, object_id))

    def tabs(self, request: HttpRequest, row: Row) -> list[Link]:
        edit, *others = super().tabs(request, row)
        return [edit, *self.more_tabs(row), Link(_("History"), admin_url(row, "history")), *others]

    def more_tabs(self, row: Row) -> list[Link]:
        return []

    @transaction.atomic
    def store(self, request: HttpRequest, form: Any) -> Row:
        """Into a row of its own, as the form's has taken every field, changed or not."""
        row: Row = self.model() if form.is_new else self.model._base_manager.get(pk=form.instance.pk)
        if form.is_new:
            write(row, form.changes)
            record(row, editor(request), Act.ADDED)
        elif changes := form.changes:
            with changing(self.model, [row.pk], editor(request)):
                write(row, changes)
        return row

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        removing.delete(obj, editor(request))

    def effects_of_deleting(self, row: Row) -> list[str]:
        return [_("You can recover it from “Deleted items”.")]
