"""The ASGI application: event streams first, then Django, behind the proxies that the operator names."""

import os
from typing import Any, cast

from django.conf import settings
from django.core.asgi import get_asgi_application
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from meeplerules.body_limit import App, Receive, Scope, Send, limit_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "meeplerules.settings")
pages = limit_bodies(cast(App, get_asgi_application()))


async def route(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "http":
        return
    if scope["path"].startswith("/events/"):
        from play.streams import application as streams

        await streams(scope, receive, send)
    else:
        await pages(scope, receive, send)


application: Any = route
if settings.TRUSTED_PROXIES:
    application = ProxyHeadersMiddleware(application, trusted_hosts=settings.TRUSTED_PROXIES)
