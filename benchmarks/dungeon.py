"""A move in a dungeon against an applied round, each until the other six screens have their fragments."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AsyncExitStack
from functools import partial
from statistics import median

from benchmarks.measuring import Result, at_most
from benchmarks.played.evening import timed
from benchmarks.played.screens import POLL, Screen
from benchmarks.played.site import Site
from benchmarks.played.tables import Table

SIZES = (30, 300)
RUNS, WARMING = 60, 5


def run() -> Iterator[Result]:
    with Site() as site:
        fight, *others = site.fill(tables=1 + len(SIZES))
        dungeons = {size: (table, site.dig(table, size)) for size, table in zip(SIZES, others, strict=True)}
        times = asyncio.run(_play(site, fight, dungeons))
    applied = 1e3 * median(times.pop(0)[WARMING:])
    yield Result("An applied round", f"{applied:.0f} ms")
    for size, seconds in times.items():
        ms = 1e3 * median(seconds[WARMING:])
        yield at_most(f"A move, {size} places all reached, {ms:.0f} ms", ms / applied, 1, "times", 2)


async def _play(
    site: Site, fight: Table, dungeons: dict[int, tuple[Table, list[int]]]
) -> dict[int, list[float]]:
    """In turns, so that all meet the same noise. The round's times are under 0."""
    times: dict[int, list[float]] = defaultdict(list)
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        seated, running = {}, []
        for size, table in {0: fight, **{size: table for size, (table, _) in dungeons.items()}}.items():
            seated[size] = [Screen(site.url, table, sitter) for sitter in (table.gm, *table.players)]
            for screen in seated[size]:
                await stack.enter_async_context(screen)
                running += await screen.sit(tasks, POLL)
        gm, this_round = seated[0][0], f"fights/{fight.fight}/rounds/1/"
        for turn in range(RUNS + WARMING):
            await timed(seated[0], (gm, partial(gm.act, this_round + "roll/")))
            times[0].append(await timed(seated[0], (gm, partial(gm.act, this_round + "apply/"))))
            await timed(seated[0], (gm, partial(gm.act, f"log/{gm.at}/undo/")))
            for size, (_, rooms) in dungeons.items():
                guide = seated[size][0]
                move = partial(guide.act, "parties/1/delve/walk/", place=str(rooms[turn % len(rooms)]))
                times[size].append(await timed(seated[size], (guide, move)))
        for task in running:
            task.cancel()
    return times
