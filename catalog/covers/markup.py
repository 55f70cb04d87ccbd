"""A cover as HTML. The picture lies over the poster, so one that fails to load leaves no hole."""

import zlib
from html import escape

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from catalog.covers.posters import poster
from catalog.models import Game

LONGEST_TITLE = 34
NARROW = " ijlftrI.,:;!'’"
FIRST_SQUARE_LETTER = "\u2e80"  # Chinese, Japanese and Korean
# In hundredths of the cover's width.
LINE_WIDTH, LARGEST_SIZE, TWO_LINE_SIZE, SMALLEST_SIZE = 86, 16, 10.5, 7


def picture_url(game: Game) -> str:
    """The uploaded cover, or else BGG's picture where the site may load it."""
    if name := game.cover.name:
        return f"{reverse('cover', args=[game.slug])}?v={zlib.crc32(name.encode()):x}"
    if settings.REMOTE_PICTURES and game.image_url.startswith(f"{settings.PICTURE_HOST}/"):
        return game.image_url
    return ""


def cover_html(game: Game) -> SafeString:
    drawing, colours = poster(game.slug, game.rules_key)
    title = _short(game.title.strip())
    if picture := picture_url(game):
        # The first is blurred, and fills what the second's shape leaves free.
        drawing += f'<img src="{escape(picture)}" alt="{escape(title)}" loading="lazy">' * 2
    size = _letter_size(title)
    one_line = " data-one-line" if size > TWO_LINE_SIZE else ""
    return mark_safe(
        f'<span class="cover"{one_line} aria-hidden="true" data-title="{escape(title)}" '
        f'style="--sky:{colours.sky};--letters:{size:.1f}">{drawing}</span>'
    )


def _letter_size(title: str) -> float:
    """The largest at which the title fits one line, or else two, with no word broken."""
    ems = sum(0.36 if letter in NARROW else 0.84 if letter.isupper() or letter in "mw" else 0.58 for letter in title)
    ems += sum(0.4 if letter >= FIRST_SQUARE_LETTER else 0.2 * (letter in "MW") for letter in title)
    if (one_line := LINE_WIDTH / (ems or 1)) >= TWO_LINE_SIZE:
        return min(one_line, LARGEST_SIZE)
    longer_line = max(0.62, max(map(len, title.split())) / len(title))
    return max(SMALLEST_SIZE, min(TWO_LINE_SIZE, one_line / longer_line))


def _short(title: str) -> str:
    if len(title) > LONGEST_TITLE:
        title = title.partition(":")[0] or title
    return title if len(title) <= LONGEST_TITLE else f"{title[:LONGEST_TITLE].rsplit(' ', 1)[0]}…"
