"""Answering htmx and a plain form alike."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from play.models import Table


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers


def go_to(request: HttpRequest, table: Table) -> HttpResponse:
    url = table.get_absolute_url()
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)
