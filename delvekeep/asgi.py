"""Pages go to Django's WSGI app on a pool of threads; sockets stay on the event loop."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any

from a2wsgi.wsgi import WSGIResponder
from django.conf import settings
from django.core.wsgi import get_wsgi_application

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "delvekeep.settings")
pages = get_wsgi_application()
threads = ThreadPoolExecutor(settings.WEB_THREADS, "WSGI")
# Every screen at a table asks for news at once. Served in turn, they do not crowd out the next action.
news_threads = ThreadPoolExecutor(settings.NEWS_THREADS, "News")
# These use models, so they can be loaded only now that Django is set up.
live = import_module("campaign.live")
sockets: Application = import_module("campaign.sockets").application


class Responder(WSGIResponder):
    """A page is three messages, which its thread hands over without waiting. A download waits its turn."""

    unawaited = 3

    def __init__(self, scope: Message) -> None:
        pool = news_threads if b"&after=" in b"&" + scope["query_string"] else threads
        super().__init__(pages, pool, send_queue_size=10)  # type: ignore[arg-type]

    def send(self, message: Any) -> None:
        self.unawaited -= 1
        if self.unawaited < 0:
            super().send(message)
        else:
            self.loop.call_soon_threadsafe(self.send_queue.put_nowait, message)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _lifespan(receive, send)
    elif scope["type"] == "websocket":
        await sockets(scope, receive, send)
    elif any(name == b"transfer-encoding" for name, _ in scope["headers"]):
        await _length_required(send)
    else:
        await Responder(scope)(scope, receive, send)  # type: ignore[arg-type]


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
