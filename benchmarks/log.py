"""The log's pages in a campaign of 100,000 Events, against one of 1,000."""

import os
import subprocess
import sys
from collections.abc import Iterator

from benchmarks.measuring import Result

# Room for the noise of timing: reading the log through would cost about 100 times as much.
MOST_RATIO = 1.5


def run() -> Iterator[Result]:
    """The work needs Django and a database, so it has a process of its own."""
    measured = subprocess.run(
        [sys.executable, "-c", "import django; django.setup(); from tests.long_log import report; report()"],
        env={**os.environ, "DJANGO_SETTINGS_MODULE": "tests.settings"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    for row in measured.stdout.splitlines():
        name, *times = row.split("\t")
        short, long = map(float, times)
        yield Result(f"{name}, 1,000 Events", f"{short * 1e3:.1f} ms")
        yield Result(
            "  100,000 Events", f"{long * 1e3:.1f} ms", f"{MOST_RATIO} times", long <= short * MOST_RATIO
        )
