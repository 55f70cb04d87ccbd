"""Answering htmx and a plain form alike."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails


def is_htmx(request: HttpRequest) -> bool:
    """Whether a fragment is wanted. When htmx restores a page for Back, it needs all of it."""
    details = HtmxDetails(request)
    return bool(details) and not details.history_restore_request


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)
