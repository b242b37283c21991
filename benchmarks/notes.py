"""3,000 notes come in through the real server, while a player goes on acting."""

import asyncio
import random
import re
import time
from collections.abc import Iterator
from io import BytesIO
from statistics import median
from zipfile import ZIP_DEFLATED, ZipFile

import aiohttp

from benchmarks.measuring import Result, at_most
from benchmarks.played.screens import HTMX, Screen
from benchmarks.played.site import Site
from benchmarks.played.tables import Table

NOTES = 3_000


def run() -> Iterator[Result]:
    with Site() as site:
        table = site.fill()[0]
        for name, ending in (
            ("Preview and import", ""),
            ("Again, unchanged", ""),
            ("Again, all changed", "More."),
        ):
            seconds, waits = asyncio.run(_import(site, table, _vault(ending)))
            yield at_most(f"{name}, {NOTES:,} notes", seconds, 60, "s")
            yield Result(
                "  a player's action meanwhile, median and longest",
                f"{median(waits):.0f}, {max(waits):.0f} ms",
            )
        yield Result("The server's memory afterwards", f"{site.megabytes():.0f} MB")


def _vault(ending: str) -> bytes:
    """Each note has 3 kB, with front matter, five headings, ten links and about one secret."""
    dice, out = random.Random(1), BytesIO()
    words = ["".join(dice.choices("aeioubcdfglmnprst", k=dice.randint(3, 9))) for _ in range(5_000)]
    paths = [f"{dice.choice(words[:4])}/{dice.choice(words[:30])}/{words[n]} {n}" for n in range(NOTES)]

    def paragraph() -> str:
        links = f"[[{dice.choice(paths).rpartition('/')[2]}]] and [[{dice.choice(paths)}|that]]"
        secret = " %% Hush. %%" * (dice.random() < 0.2)
        return f"## {dice.choice(words)}\n{' '.join(dice.choices(words, k=70))} {links}{secret}\n\n"

    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for path in paths:
            front = f"---\ntags: [{dice.choice(words[:50])}]\naliases: [{dice.choice(words)}]\n---\n"
            archive.writestr(f"Vault/{path}.md", front + "".join(paragraph() for _ in range(5)) + ending)
    return out.getvalue()


async def _import(site: Site, table: Table, vault: bytes) -> tuple[float, list[float]]:
    async with Screen(site.url, table, table.gm) as gm, Screen(site.url, table, table.players[0]) as player:
        start = time.perf_counter()
        waits: list[float] = []
        importing = asyncio.create_task(_send(gm, vault))
        while not importing.done():
            began = time.perf_counter()
            await player.act(f"characters/{player.character}/pack/", dropped="on" * (len(waits) % 2 == 0))
            waits.append(1e3 * (time.perf_counter() - began))
            await asyncio.wait([importing], timeout=0.25)
        if len(waits) % 2:
            await player.act(f"characters/{player.character}/pack/", dropped="")
        await importing
        return time.perf_counter() - start, waits


async def _send(gm: Screen, vault: bytes) -> None:
    async def finished(rest: str, data: aiohttp.FormData) -> str:
        async with gm.browser.post(gm.table.path(rest), data=data, headers=HTMX) as response:
            job = response.headers["HX-Redirect"].partition("=")[2]
        while "<progress" in (page := await gm.get("world/notes/", job=job, poll="")):
            await asyncio.sleep(1)
        assert "did not work" not in page, page
        return page

    form = aiohttp.FormData()
    form.add_field("notes", vault, filename="notes.zip")
    preview = await finished("world/notes/send/", form)
    if button := re.search(r"world/notes/[0-9]+/import/", preview):
        await finished(button[0], aiohttp.FormData())
