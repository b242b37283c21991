"""One person's browser, as far as the server can tell: see static/js/live.js."""

import asyncio
import re
import time
import uuid
from typing import Self

import aiohttp

from benchmarks.played.tables import Sitter, Table

POLL = 15
CSRF = "b" * 32
HTMX = {"HX-Request": "true"}


def _number(name: str, html: str) -> int:
    found = re.search(rf'data-{name}="(\d+)"', html)
    assert found, f"No data-{name} in {html[:200]}"
    return int(found[1])


class Screen:
    def __init__(self, site: str, table: Table, sitter: Sitter) -> None:
        self.table, self.character, self.at = table, sitter.character, 0
        self.presence = ""
        self.wanted, self.shown = asyncio.Event(), asyncio.Condition()
        cookies = f"sessionid={sitter.session}; csrftoken={CSRF}"
        self.browser = aiohttp.ClientSession(
            site,
            headers={"Cookie": cookies, "X-CSRFToken": CSRF, "Origin": site},
            raise_for_status=True,
            # Shorter than the server's, because a browser sends again on a closed connection and this cannot.
            connector=aiohttp.TCPConnector(keepalive_timeout=4),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.browser.close()

    async def get(self, rest: str, **query: int | str) -> str:
        url, headers = self.table.path(rest), HTMX if query else {}
        async with self.browser.get(url, params=query, headers=headers, allow_redirects=False) as response:
            assert response.status == 200, f"{url} answered {response.status}."
            html = await response.text()
        if drawn := re.search(r'data-presence="([^"]*)"', html):
            self.presence = drawn[1]
        return html

    async def act(self, rest: str, **fields: str) -> int:
        """Returns the number of the Event."""
        sent = {"key": uuid.uuid4().hex, **fields}
        async with self.browser.post(self.table.path(rest), data=sent, headers=HTMX) as response:
            return _number("number", await response.text())

    async def sit(self, tasks: asyncio.TaskGroup, first_poll: float) -> list[asyncio.Task[None]]:
        """Open the table, and keep it current until the returned tasks are cancelled."""
        # First, so that it gets a connection of its own, as in a browser.
        socket = await self.browser.ws_connect(self.table.path("socket/"))
        self.at = _number("at", await self.get("table/"))
        return [tasks.create_task(self._listen(socket)), tasks.create_task(self._follow(first_poll))]

    async def shows(self, number: int) -> None:
        async with self.shown:
            await self.shown.wait_for(lambda: self.at >= number)

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            if message.json()["event"] > self.at:
                self.wanted.set()
        raise ConnectionError(f"The server closed a socket with {socket.close_code}: {socket.exception()}")

    async def _follow(self, first_poll: float) -> None:
        due = time.monotonic() + first_poll
        while True:
            timer = asyncio.get_running_loop().call_later(due - time.monotonic(), self.wanted.set)
            await self.wanted.wait()
            self.wanted.clear()
            timer.cancel()
            due = time.monotonic() + POLL
            news = await self.get("table/", after=self.at, poll=self.presence)
            async with self.shown:
                self.at = _number("at", news)
                self.shown.notify_all()
