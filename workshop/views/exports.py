"""A selection of games as a download, written while it is sent."""

from collections.abc import AsyncIterator, Iterator
from itertools import chain

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone

from catalog.bulk import batches
from catalog.importing.exporting import Format, export_games
from catalog.models import Game

CONTENT_TYPES = {"csv": "text/csv; charset=utf-8", "jsonl": "application/jsonl; charset=utf-8"}
GAMES_A_CHUNK = 400


def exported(request: HttpRequest, games: QuerySet[Game], format: Format) -> StreamingHttpResponse:
    mark = ["\ufeff"] if format == "csv" else []  # without it, Excel garbles accents
    chunks = map("".join, batches(chain(mark, export_games(games, format)), GAMES_A_CHUNK))
    return StreamingHttpResponse(
        _one_by_one(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type=CONTENT_TYPES[format],
        headers={"Content-Disposition": f'attachment; filename="games-{timezone.localdate()}.{format}"'},
    )


async def _one_by_one(chunks: Iterator[str]) -> AsyncIterator[str]:
    """Under ASGI, Django would gather all of a plain iterator before it sent any."""
    while chunk := await sync_to_async(lambda: next(chunks, ""))():
        yield chunk
