"""A choice in the long solo, with the news that follows it, against a player's table in `pages`."""

import asyncio
import random
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from benchmarks.measuring import Result, at_most
from benchmarks.played.screens import Screen
from benchmarks.played.site import Site
from benchmarks.played.tables import Table

CHOICES, WARMING, MOST_RUNS = 150, 10, 30
Times = dict[str, list[float]]


def run() -> Iterator[Result]:
    with Site() as site:
        table = site.fill(characters=20, events=10_000)[0]
        times = asyncio.run(_play(site, table, site.set_off(MOST_RUNS)))
    page, sent, news, both = (1e3 * median(times[it][WARMING:]) for it in ("table", "sent", "news", "both"))
    yield Result("Table, player", f"{page:.1f} ms")
    yield at_most(f"A choice, {sent:.1f} ms, and its news, {news:.1f} ms", both / page, 1, "times", 2)


async def _play(site: Site, table: Table, runs: list[Table]) -> Times:
    """In turns, so that both meet the same noise."""
    times: Times = defaultdict(list)
    chance = random.Random(1)
    async with Screen(site.url, table, table.players[0]) as player:
        for each in runs:
            async with Screen(site.url, each, each.gm) as lone:
                while len(times["both"]) < CHOICES + WARMING and await _choose(lone, chance, times):
                    await _open_table(player, times)
    return times


async def _choose(lone: Screen, chance: random.Random, times: Times) -> bool:
    """Any exit or toll, once the dice that are waiting have been rolled. False if there is none."""
    while True:
        page = await lone.get("solo/")
        turn = re.findall(r'"turn": (\d+)', page)[0]
        if not re.search(r'data-stage="(?:fight|roll)"', page):
            break
        await lone.act("solo/go-on/", turn=turn)
    if not (keys := re.findall(r'id="choice-\d+-([0-9a-f]{12}|pay|refuse)"', page)):
        return False
    start = time.perf_counter()
    number = await lone.act("solo/choose/", turn=turn, choice=chance.choice(keys))
    sent = time.perf_counter()
    await lone.get("solo/", after=number - 1, poll=lone.presence)
    shown = time.perf_counter()
    for name, seconds in (("sent", sent - start), ("news", shown - sent), ("both", shown - start)):
        times[name].append(seconds)
    return True


async def _open_table(player: Screen, times: Times) -> None:
    """As in `pages`, it is the first to be read after a change."""
    dropped = {"dropped": "on"} if len(times["table"]) % 2 == 0 else {}
    await player.act(f"characters/{player.character}/pack/", **dropped)
    start = time.perf_counter()
    await player.get("table/")
    times["table"].append(time.perf_counter() - start)
