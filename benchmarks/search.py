"""Search in a campaign of 5,000 pages and 100,000 Events, on SQLite or on the Postgres at DATABASE_URL."""

import subprocess
import sys
from collections.abc import Iterator

from benchmarks.measuring import Result

TARGET_MS = 100


def run() -> Iterator[Result]:
    # In a process of its own, because Django's settings and scratch database are set up once.
    command = [sys.executable, "-m", "benchmarks.searched.timing"]
    for line in subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines():
        name, ms = line.split("\t")
        yield Result(name, f"{float(ms):.0f} ms", f"{TARGET_MS} ms", float(ms) <= TARGET_MS)
