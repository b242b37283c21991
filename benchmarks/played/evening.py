"""Tables in play, and how long each action takes to reach the other six screens."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack
from functools import partial
from itertools import cycle, islice

from benchmarks.played.screens import POLL, Screen
from benchmarks.played.tables import Table

Move = tuple[Screen, Callable[[], Awaitable[int]]]
MOVES = 8
# Tables begin at different moves, so that they are not all rolling a round at once.
STARTS = (0, 1, 3, 4, 7)


def _moves(screens: Sequence[Screen]) -> Iterator[Move]:
    """The round is undone each time, so that the fight goes on for good."""
    gm, *players = screens
    this_round = f"fights/{gm.table.fight}/rounds/1/"
    for player in cycle(players):
        own = f"characters/{player.character}/"
        yield player, partial(player.act, "chat/", text="Hold the door!")
        yield player, partial(player.act, own + "pack/", dropped="on")
        yield player, partial(player.act, own + "pack/")
        yield player, partial(player.act, own + "save/", attribute="DEX", target="10")
        yield gm, partial(gm.act, this_round + "roll/")
        yield gm, partial(gm.act, this_round + "apply/")
        yield gm, partial(gm.act, f"log/{players[0].at}/undo/")
        yield player, partial(player.act, "roll/", expression="3d+2")


async def timed(screens: Sequence[Screen], move: Move) -> float:
    actor, act = move
    start = time.perf_counter()
    number = await act()
    for screen in screens:
        if screen is not actor:
            await screen.shows(number)
    seconds = time.perf_counter() - start
    await actor.shows(number)
    return seconds


async def _evening(screens: Sequence[Screen], moves: Iterator[Move], delay: float, gap: float) -> list[float]:
    times, start = [], time.monotonic() + delay
    for place, move in enumerate(moves):
        await asyncio.sleep(start + place * gap - time.monotonic())
        times.append(await timed(screens, move))
    return times


async def play(sites: Sequence[str], tables: Sequence[Table], actions: int, gap: float) -> list[float]:
    """Each table makes `actions`, `gap` seconds apart. Screens take the `sites` in turn. Errors raise."""
    chance, turns = random.Random(1), cycle(sites)
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        seated, running = [], []
        for table in tables:
            screens = [Screen(next(turns), table, sitter) for sitter in (table.gm, *table.players)]
            for screen in screens:
                await stack.enter_async_context(screen)
                running += await screen.sit(tasks, chance.uniform(0, POLL))
            seated.append(screens)
        evenings = [
            _evening(screens, islice(_moves(screens), start, start + actions), chance.uniform(0, gap), gap)
            for screens, start in zip(seated, cycle(STARTS), strict=False)
        ]
        times = await asyncio.gather(*evenings)
        for task in running:
            task.cancel()
    return [seconds for evening in times for seconds in evening]
