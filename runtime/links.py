"""Addresses that work from outside: in an invitation, a sitemap or the API."""

from django.conf import settings
from django.http import HttpRequest


def absolute_url(request: HttpRequest, path: str) -> str:
    base = settings.PUBLIC_URL or settings.LAN_URL
    return base + path if base else request.build_absolute_uri(path)
