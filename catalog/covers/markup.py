"""A cover as HTML. The picture lies over the poster, so one that fails to load leaves no hole."""

import zlib
from html import escape

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from catalog.covers.posters import poster
from catalog.models import Game

LONGEST_TITLE = 34
TITLE_SIZES = ((7, 16), (10, 13.5), (13, 11), (24, 9.5))
"""Up to so many letters, so many hundredths of the cover's width."""
SMALLEST_SIZE = 8


def picture_url(game: Game) -> str:
    """The uploaded cover, or else BGG's picture where the site may load it."""
    if name := game.cover.name:
        return f"{reverse('cover', args=[game.slug])}?v={zlib.crc32(name.encode()):x}"
    if settings.REMOTE_PICTURES and game.image_url.startswith(f"{settings.PICTURE_HOST}/"):
        return game.image_url
    return ""


def cover_html(game: Game) -> SafeString:
    drawing, colours = poster(game.slug, game.rules_key)
    title = _short(game.title)
    size = next((size for letters, size in TITLE_SIZES if len(title) <= letters), SMALLEST_SIZE)
    if picture := picture_url(game):
        # The first is blurred, and fills what the second's shape leaves free.
        drawing += f'<img src="{escape(picture)}" alt="" loading="lazy" referrerpolicy="no-referrer">' * 2
    return mark_safe(
        f'<span class="cover" aria-hidden="true" data-title="{escape(title)}" '
        f'style="--sky:{colours.sky};--letters:{size}">{drawing}</span>'
    )


def _short(title: str) -> str:
    if len(title) > LONGEST_TITLE:
        title = title.partition(":")[0] or title
    return title if len(title) <= LONGEST_TITLE else f"{title[:LONGEST_TITLE].rsplit(' ', 1)[0]}…"
