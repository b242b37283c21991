"""From sending a move until six players have the newly uncovered part of a 6,000-pixel picture."""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.measuring import Result, at_most
from benchmarks.played.screens import POLL, Screen
from benchmarks.played.site import Site
from benchmarks.played.tables import Table

ROOMS = 20
# The picture, decoded, takes 108.
MOST_GROWTH = 100
PIECE = re.compile(r'href="([^"]*\?piece=[^"]*)"')


class Viewer(Screen):
    """It also fetches each piece of the map that it has not got, before it counts an Event as shown."""

    pieces: frozenset[str] = frozenset()

    async def get(self, rest: str, **query: int | str) -> str:
        html = await super().get(rest, **query)
        new = set(PIECE.findall(html)) - self.pieces
        await asyncio.gather(*map(self._fetch, new))
        self.pieces |= new
        return html

    async def _fetch(self, address: str) -> None:
        async with self.browser.get(address) as response:
            assert (await response.read()).startswith(b"\xff\xd8"), f"{address} is not a picture."


def run() -> Iterator[Result]:
    with Site() as site:
        (table,) = site.fill()
        site.outline(table.campaign, ROOMS)
        start = time.perf_counter()
        asyncio.run(_moves(site, table, 0))
        yield Result("Opening the table when the tiles are missing", f"{time.perf_counter() - start:.1f} s")
        site.stop()
        site.start()
        (first, *rooms, cavern, whole), growth = asyncio.run(_moves(site, table, ROOMS + 1))
    yield at_most("A 900-pixel room, the first after a restart", first * 1e3, 500, "ms")
    yield Result(f"  the next {len(rooms)}, median", f"{median(rooms) * 1e3:.0f} ms")
    yield at_most("  the slowest", max(rooms) * 1e3, 500, "ms")
    yield at_most("A cavern of 5,800 by 1,800", cavern * 1e3, 500, "ms")
    yield at_most("A place that is the whole picture", whole * 1e3, 500, "ms")
    yield at_most("The server's growth meanwhile", growth, MOST_GROWTH, "MB")


async def _moves(site: Site, table: Table, count: int) -> tuple[list[float], float]:
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        gm, players = Screen(site.url, table, table.gm), [Viewer(site.url, table, it) for it in table.players]
        running, times = [], []
        for screen in (gm, *players):
            await stack.enter_async_context(screen)
            running += await screen.sit(tasks, POLL)
        before = most = site.megabytes()
        for _ in range(count):
            had, start = [each.pieces for each in players], time.perf_counter()
            number = await gm.act("parties/1/delve/exit/", exit="0", overrule="They leave the orcs behind.")
            await asyncio.gather(*(each.shows(number) for each in players))
            times.append(time.perf_counter() - start)
            assert all(now.pieces > was for now, was in zip(players, had, strict=True)), "No piece came."
            await gm.shows(number)
            most = max(most, site.megabytes())
        for task in running:
            task.cancel()
    return times, most - before
