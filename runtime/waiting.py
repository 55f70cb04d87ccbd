"""What a request does so that its long wait, or its large download, costs the others nothing."""

from collections.abc import AsyncIterator, Iterator
from typing import TypeVar, cast

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import FileResponse, HttpRequest, StreamingHttpResponse

Streamed = TypeVar("Streamed", bound=StreamingHttpResponse)

BLOCK_BYTES = 256 * 1024


def release_connection() -> None:
    """Before a wait: a web process has only a few connections to PostgreSQL. The next query takes one again."""
    if not connection.in_atomic_block:
        connection.close()


def piece_by_piece(request: HttpRequest, response: Streamed) -> Streamed:
    """Under ASGI, Django would gather all of a file or a plain iterator in memory before it sent any."""
    if isinstance(request, ASGIRequest):
        if isinstance(response, FileResponse):
            response.block_size = BLOCK_BYTES
        response.streaming_content = _one_by_one(cast(Iterator[bytes], response.streaming_content))
        release_connection()
    return response


async def _one_by_one(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
        yield piece
