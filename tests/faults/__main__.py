"""`python -m tests.faults [SCRIPT...]` prints a table, and fails if any check does."""

import argparse
import signal
import sys
import time
import traceback
from pathlib import Path

from tests.faults import crowd, fuzz, outages, posts, solos, stalls
from tests.faults.rig import running

DATABASES = ["sqlite", "postgres"]
# In the order in which they run, each with the databases that it applies to.
SCRIPTS = {
    "load": (crowd.load, DATABASES),
    "kills": (crowd.kills, DATABASES),
    "solos": (solos.kills, DATABASES),
    "postgres": (outages.postgres_restart, ["postgres"]),
    "redis": (outages.redis_stop, ["postgres"]),
    "fuzz": (fuzz.in_full, DATABASES),
    "disk": (outages.disk_full, DATABASES),
    "posts": (posts.kills, DATABASES),
    "stalls": (stalls.stalls, DATABASES),
}
# The quick size of `fuzz` runs in `make test`, so here it runs only when it is named.
USUAL = set(SCRIPTS) - {"fuzz"}
# The first leaves the clock in the future, and the second more data than `disk` has room for.
ON_ITS_OWN_SITE = ["posts", "stalls"]


def parse():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description="See docs/faults.md.")
    parser.add_argument("scripts", metavar="SCRIPT", nargs="*", help=f"any of {', '.join(SCRIPTS)}")
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    parser.add_argument(
        "--without", nargs="+", default=[], choices=SCRIPTS, metavar="SCRIPT", help="not these"
    )
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--actions", type=int, default=300, help="for load, and again for kills")
    parser.add_argument("--kills", type=int, default=3)
    parser.add_argument("--outage", type=int, default=0, help="more seconds without Postgres or Redis")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="keep what the browsers showed")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-mount", action="store_true", help="limit file sizes in place of a tmpfs")
    parser.add_argument("--all-pictures", action="store_true", help="for stalls: the awkward ones too")
    parser.add_argument("--verbose", action="store_true", help="count the actions of each kind")
    options = parser.parse_args()
    if unknown := set(options.scripts) - set(SCRIPTS):
        parser.error(f"there is no script called {min(unknown)}; choose from {', '.join(SCRIPTS)}")
    if min(options.clients, options.actions, options.kills) < 1:
        parser.error("--clients, --actions and --kills must each be at least 1")
    return options


def passes(database, names, options):
    """The scripts share a site, so the first to fail is the last to run."""
    with running(database) as rig:
        for name in names:
            start, passed = time.monotonic(), True
            try:
                summary = SCRIPTS[name][0](rig, options)
            except Exception as error:
                traceback.print_exc()
                print(f"-- The server's log ends:\n{rig.site.log.read_text()[-4000:]}", file=sys.stderr)
                summary, passed = "FAILED: " + str(error).partition("\n")[0][:200], False
            print(f"{database:<10}{name:<10}{time.monotonic() - start:>5.0f} s  {summary}", flush=True)
            if not passed:
                return False
    return True


def main():
    options, results = parse(), []
    # So that the servers are stopped and the tmpfs is unmounted.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    for database in [options.database] if options.database else DATABASES:
        wanted = set(options.scripts or USUAL) - set(options.without)
        names = [name for name, (_, on) in SCRIPTS.items() if database in on and name in wanted]
        sharing = [name for name in names if name not in ON_ITS_OWN_SITE]
        for group in filter(None, [sharing, *([name] for name in names if name in ON_ITS_OWN_SITE)]):
            results.append(passes(database, group, options))
    if not results:
        sys.exit("None of those scripts applies to that database.")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
