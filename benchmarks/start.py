"""What a start costs: the server's time and memory, and the styles and scripts that the table loads."""

import asyncio
import re
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.measuring import Result, at_most
from benchmarks.played.screens import Screen
from benchmarks.played.site import Site
from benchmarks.played.tables import Table

STARTS = 5
# Long enough for the threads that run jobs to have loaded.
SETTLING = 3


def run() -> Iterator[Result]:
    with Site() as site:
        table, seconds = site.fill()[0], []
        for _ in range(STARTS):
            site.stop()
            start = time.perf_counter()
            site.start()
            seconds.append(time.perf_counter() - start)
        yield at_most("From the command to the first page", median(seconds), 3, "s", 1)
        size, fleeting = asyncio.run(_assets(site, table))
        time.sleep(SETTLING)
        yield at_most("  memory, with the table opened and jobs running", site.megabytes(), 150, "MB")
        yield at_most("The table's CSS and JS, gzipped", size / 1e3, 50, "kB", 1)
        yield at_most("  not cached for good", fleeting, 0, "files")


async def _assets(site: Site, table: Table) -> tuple[int, int]:
    size = fleeting = 0
    async with Screen(site.url, table, table.gm) as gm:
        paths = set(re.findall(r'"(/static/[^"]+\.(?:css|js))"', await gm.get("table/")))
        assert paths, "The table names no styles or scripts."
        for path in paths:
            async with gm.browser.get(path, headers={"Accept-Encoding": "gzip"}) as response:
                size += int(response.headers["Content-Length"])
                fleeting += "immutable" not in response.headers["Cache-Control"]
    return size, fleeting
