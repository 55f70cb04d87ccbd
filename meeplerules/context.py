"""What the frame of every page shows."""

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language

from catalog.models import SiteSettings


def site(request: HttpRequest) -> dict[str, object]:
    other_language = "en" if get_language() == "it" else "it"
    return {
        "site_settings": SimpleLazyObject(SiteSettings.load),
        "other_language": other_language,
        "other_language_url": _same_page_in(request, other_language),
    }


def _same_page_in(request: HttpRequest, language: str) -> str:
    """Routes differ only by their prefix. A page that answers a form has no twin, so it leads home."""
    prefix = f"/{get_language()}/"
    path = request.get_full_path()
    if request.method != "GET" or not path.startswith(prefix):
        return f"/{language}/"
    return f"/{language}/{path.removeprefix(prefix)}"
