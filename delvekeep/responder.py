"""Serves a WSGI app so that a thread only ever works: all waiting for a client is on the event loop."""

import asyncio
import contextvars
import io
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.signals import request_finished

from campaign.engine.slow_queue import step_aside

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

BLOCK = 256 * 1024
MOST_BODY_IN_MEMORY = 1024 * 1024
MOST_ASIDE = 32


@dataclass
class Answer:
    """The body is `content`, and then whatever is left in `file`."""

    start: Message
    content: bytes
    file: IO[bytes] | None = None


class Workers:
    """`count` requests are worked on at a time. One that has stepped aside does not count."""

    def __init__(self, app: Callable[..., Any], count: int, name: str) -> None:
        self.app = app
        self.places = asyncio.Semaphore(count)
        self.places_aside = threading.Semaphore(MOST_ASIDE)
        self.threads = ThreadPoolExecutor(count + MOST_ASIDE, name)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = await _whole_body(scope, receive)
        if body is None:
            return
        with body:
            answer = await self._work(build_environ(scope, body))  # type: ignore[arg-type]
        try:
            await _send(answer, receive, send)
        finally:
            if answer.file:
                # Django's `close` also looks after the calling thread's database connection.
                await asyncio.to_thread(answer.file.close)

    async def _work(self, environ: Any) -> Answer:
        loop, aside = asyncio.get_running_loop(), False

        def give_up_place() -> bool:
            nonlocal aside
            if not aside and self.places_aside.acquire(blocking=False):
                aside = True
                loop.call_soon_threadsafe(self.places.release)
            return aside

        context = contextvars.copy_context()
        context.run(step_aside.set, give_up_place)
        await self.places.acquire()
        try:
            return await loop.run_in_executor(self.threads, context.run, self._answer, environ)
        finally:
            (self.places_aside if aside else self.places).release()

    def _answer(self, environ: dict[str, Any]) -> Answer:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin1"), value.strip().encode("latin1")) for name, value in headers
            ]

        environ["wsgi.file_wrapper"] = lambda file, _: Answer(start, file.read(BLOCK), file)
        result = self.app(environ, start_response)
        if not isinstance(result, Answer):
            try:
                return Answer(start, b"".join(result))
            finally:
                result.close()
        if result.file and len(result.content) < BLOCK:
            result.file.close()
            return Answer(start, result.content)
        # The file outlives this thread's part, and the database connection must not wait for it.
        request_finished.send(sender=type(self))
        return result


class _LostBody(io.BytesIO):
    """Fails inside Django, which answers a full disk as it does elsewhere."""

    def __init__(self, cause: OSError) -> None:
        self.cause = cause

    def read(self, size: int | None = -1) -> bytes:
        # Django would take an OSError for a client that hung up.
        raise RuntimeError("The request's body could not be stored.") from self.cause


async def _whole_body(scope: Message, receive: Receive) -> IO[bytes] | None:
    """None if the client left before sending it all."""
    headers = dict(scope["headers"])
    length = int(headers.get(b"content-length", 0))
    has_files = headers.get(b"content-type", b"").lower().startswith(b"multipart/form-data")
    # Django refuses any other long body by its stated length, without reading it.
    if not length or (length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not has_files):
        return io.BytesIO()
    body, more = SpooledTemporaryFile(MOST_BODY_IN_MEMORY), True  # noqa: SIM115
    try:
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                body.close()
                return None
            body.write(message["body"])
            more = message.get("more_body", False)
        body.seek(0)
    except OSError as error:
        with suppress(OSError):
            body.close()
        return _LostBody(error)
    return body


async def _send(answer: Answer, receive: Receive, send: Send) -> None:
    """Block by block, because the server would copy all that it is given for a client that reads slowly."""

    async def send_block(block: bytes, more: bool = True) -> None:
        await send({"type": "http.response.body", "body": block, "more_body": more})

    await send(answer.start)
    content = answer.content
    if not answer.file and len(content) <= BLOCK:
        await send_block(content, more=False)
        return
    for at in range(0, len(content), BLOCK):
        await send_block(content[at : at + BLOCK])
    if answer.file:
        gone = asyncio.ensure_future(_disconnect(receive))
        try:
            while not gone.done() and (block := await asyncio.to_thread(answer.file.read, BLOCK)):
                await send_block(block)
        finally:
            gone.cancel()
    await send_block(b"", more=False)


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
