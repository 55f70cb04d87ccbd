"""Finding the table that a request is about, and reading its numbers."""

from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404

from accounts.visitors import visitor
from catalog.models import Game
from play.models import Table


def is_public(table: Table) -> bool:
    return Game.objects.published().filter(pk=table.game_id).exists()


def find_table(request: HttpRequest, table_id: str, **filters: str) -> Table:
    """Anyone with the link may look. Once its game leaves the site, only the table's own people may."""
    table = get_object_or_404(Table.objects.with_seats(), pk=table_id, **filters)
    user = visitor(request)
    if not (table.seats_of(user) or table.is_hosted_by(user) or is_public(table)):
        raise Http404
    return table


def number_in(data: QueryDict, name: str) -> int | None:
    text = data.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else None
