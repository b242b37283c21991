"""The sheet, the table and undo through the real server, in a usual campaign and one ten times its size."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from statistics import median

from benchmarks.measuring import Result, at_most
from benchmarks.played.screens import Screen
from benchmarks.played.site import Site
from benchmarks.played.tables import Table

RUNS, WARMING = 60, 5
TARGETS_MS = {"Sheet": 25, "Table, player": 50, "Table, GM": 50}
Times = dict[str, list[float]]


def run() -> Iterator[Result]:
    with Site() as usual, Site() as large:
        tables = {
            usual: usual.fill(characters=20, events=10_000)[0],
            large: large.fill(characters=200, events=100_000)[0],
        }
        times: dict[Site, Times] = {site: defaultdict(list) for site in tables}
        # In turns, so that both meet the same noise.
        for _ in range(RUNS + WARMING):
            for site, table in tables.items():
                asyncio.run(_visit(site, table, times[site]))
        for name in times[usual]:
            ms, large_ms = (1e3 * median(times[site][name][WARMING:]) for site in (usual, large))
            yield (
                at_most(name, ms, TARGETS_MS[name], "ms", 1)
                if name in TARGETS_MS
                else Result(name, f"{ms:.1f} ms")
            )
            yield at_most(f"  ten times the campaign, {large_ms:.1f} ms", large_ms / ms, 1.5, "times", 2)
        yield from _queries(large, tables[large])


async def _visit(site: Site, table: Table, times: Times) -> None:
    """Each page is the first to be read after a change to a character, so none is served from a cache."""

    async def timed(name: str, work: Awaitable[object]) -> None:
        start = time.perf_counter()
        await work
        times[name].append(time.perf_counter() - start)

    async with Screen(site.url, table, table.gm) as gm, Screen(site.url, table, table.players[0]) as player:
        sheet = f"characters/{player.character}/"
        dropped = await player.act(sheet + "pack/", dropped="on")
        await timed("Sheet", player.get(sheet))
        await timed("Undo", player.act(f"log/{dropped}/undo/"))
        await timed("Table, player", player.get("table/"))
        rolled = await gm.act(f"fights/{table.fight}/rounds/1/roll/")
        await timed("Table, GM", gm.get("table/"))
        await gm.act(f"log/{rolled}/undo/")


def _queries(site: Site, table: Table) -> Iterator[Result]:
    player = table.players[0]
    sheet = table.path(f"characters/{player.character}/")
    yield at_most("Sheet", site.queries(player.session, sheet), 15, "queries")
    yield at_most("Table, GM", site.queries(table.gm.session, table.path("table/")), 25, "queries")
