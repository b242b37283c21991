"""From sending an action until all six other screens have their new fragments, at 1, 50 and 100 tables."""

import asyncio
import secrets
from collections.abc import Iterator
from statistics import median, quantiles

from benchmarks.measuring import Result, at_most
from benchmarks.played.evening import MOVES, play
from benchmarks.played.site import Site
from benchmarks.services import Postgres, Redis

FEW, MANY = 50, 100


def run() -> Iterator[Result]:
    with Site() as site:
        times = asyncio.run(play([site.url], site.fill(characters=20, events=10_000), 12 * MOVES, gap=0.25))
    yield from _spread("One table, SQLite", times, 150)

    with Postgres() as postgres, Redis() as redis:
        shared = {
            "DATABASE_URL": postgres.fresh_database(),
            "REDIS_URL": redis.url,
            "DELVEKEEP_SECRET_KEY": secrets.token_urlsafe(50),
        }
        with Site("--no-jobs", **shared) as first, Site("--no-jobs", **shared) as second:
            tables = first.fill(tables=FEW + MANY)
            for some in (tables[:FEW], tables[FEW:]):
                times = asyncio.run(play([first.url, second.url], some, MOVES, gap=10))
                yield from _spread(f"{len(some)} tables, Postgres and Redis", times, 300)
            yield at_most("  both web processes", first.megabytes() + second.megabytes(), 600, "MB")
            logged = sum(site.log.read_text().count(" ERROR ") for site in (first, second))
            yield at_most("  in their logs", logged, 0, "errors")


def _spread(name: str, times: list[float], limit: int) -> Iterator[Result]:
    yield Result(f"{name}, median of {len(times)}", f"{median(times) * 1e3:.0f} ms")
    yield at_most("  95th percentile", quantiles(times, n=20)[-1] * 1e3, limit, "ms")
