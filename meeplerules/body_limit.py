"""Caps a request's body before Django, which would spool all of it to disk first."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]

MEGABYTE = 1024 * 1024
MAX_FORM_BYTES = 2 * MEGABYTE


def limit_bodies(app: App) -> App:
    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        limit = _limit_for(scope["path"], headers.get(b"content-type", b""))
        if int(headers.get(b"content-length", 0)) > limit:
            await _refuse(scope, send, limit)
            return
        received = 0

        async def counted() -> Mapping[str, Any]:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await _refuse(scope, send, limit)
            return {"type": "http.disconnect"}

        await app(scope, counted, send)

    return limited


def _limit_for(path: str, content_type: bytes) -> int:
    if path.startswith("/api/") or not content_type.startswith(b"multipart/form-data"):
        return MAX_FORM_BYTES
    return settings.MAX_ADMIN_UPLOAD_BYTES if path.startswith("/admin/") else settings.MAX_UPLOAD_BYTES


async def _refuse(scope: Scope, send: Send, limit: int) -> None:
    with translation.override("it" if scope["path"].startswith("/it/") else "en"):
        detail = _("The request is larger than %(limit)s MB, the most that the site takes.") % {
            "limit": limit // MEGABYTE
        }
        context = {"status": 413, "title": _("Too much at once"), "detail": detail}
        if scope["path"].startswith("/api/"):
            body, headers = json.dumps({"detail": detail}), {"content-type": "application/json"}
        elif b"hx-request" in dict(scope["headers"]):
            body = render_to_string("errors/notice.html", context)
            headers = {"hx-retarget": "#notices", "hx-reswap": "innerHTML", "hx-reselect": ".toast"}
        else:
            body, headers = render_to_string("errors/bare.html", context), {}
    headers = {"content-type": "text/html; charset=utf-8", **headers}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": 413, "headers": encoded})
    await send({"type": "http.response.body", "body": body.encode()})
