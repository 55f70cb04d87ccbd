"""An import's way through the browser: upload, preview, confirm, watch, undo."""

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from workshop import importing
from workshop.forms.imports import DoubtsForm, ImportForm
from workshop.models import Import
from workshop.views.pages import editor, sent_to


@permission_required("workshop.add_import", raise_exception=True)
def upload_page(request: HttpRequest) -> HttpResponse:
    form = ImportForm(*sent_to(request))
    if not form.is_valid():
        return render(request, "workshop/imports/upload.html", {"title": _("Import a file"), "form": form})
    file, in_library = form.cleaned_data["file"], form.cleaned_data["in_library"]
    return redirect(importing.start_preview(file, editor(request), in_library=in_library))


def import_page(request: HttpRequest, job: Import) -> HttpResponse:
    report, step = importing.report_of(job), request.POST.get("step")
    form = DoubtsForm(request.POST if step == "confirm" else None, report.doubts if report else [])
    can_undo = job.stage == Import.Stage.IMPORT and not job.is_under_way and job.changes.exists()
    if step == "confirm" and job.awaits_confirmation and form.is_valid():
        importing.confirm(job, form.choices, editor(request))
    elif step == "undo" and can_undo:
        importing.start_undo(job, editor(request))
    elif step == "retry" and job.can_retry:
        job.enqueue()
    if step:
        return redirect(job)
    context = {"title": str(job), "job": job, "report": report, "form": form, "can_undo": can_undo}
    return render(request, "workshop/imports/import.html", context)
