"""Pages go to Django's WSGI app on a pool of threads; sockets stay on the event loop."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from delvekeep.responder import Message, Receive, Send, Workers

Application = Callable[[Message, Receive, Send], Awaitable[None]]

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "delvekeep.settings")
pages = get_wsgi_application()
workers = Workers(pages, settings.WEB_THREADS, "WSGI")
# Every screen at a table asks for news at once. Served in turn, they do not crowd out the next action.
news_workers = Workers(pages, settings.NEWS_THREADS, "News")
# Discord waits three seconds, so it cannot queue behind pages that wait for a lock. These only wait.
discord_workers = Workers(pages, 16, "Discord-door")
# These use models, so they can be loaded only now that Django is set up.
live = import_module("campaign.live.announce")
sockets: Application = import_module("campaign.live.sockets").application


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _lifespan(receive, send)
    elif scope["type"] == "websocket":
        await sockets(scope, receive, send)
    elif any(name == b"transfer-encoding" for name, _ in scope["headers"]):
        await _length_required(send)
    elif scope["path"] == "/discord/interactions":
        await discord_workers(scope, receive, send)
    elif b"&after=" in b"&" + scope["query_string"] and scope["method"] == "GET":
        await news_workers(scope, receive, send)
    else:
        await workers(scope, receive, send)


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    live.attach(asyncio.get_running_loop())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


async def _length_required(send: Send) -> None:
    """Django reads only as many bytes as Content-Length says, so it would take a chunked body as empty."""
    headers = [(b"content-type", b"text/plain")]
    await send({"type": "http.response.start", "status": 411, "headers": headers})
    await send({"type": "http.response.body", "body": b"Send the body with a Content-Length header.\n"})
