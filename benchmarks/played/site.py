"""`delvekeep serve` on a scratch data folder."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil

from benchmarks.played.tables import Table
from benchmarks.services import Service

ROOT = Path(__file__).resolve().parents[2]
# Without its bytecode, each start would compile the whole project again.
NOT_INHERITED = ("DELVEKEEP_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")


def environment(folder: Path, **extra: str) -> dict[str, str]:
    """For a site of its own, with seeded dice, whatever site this shell is set up for."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
    return {**inherited, "DELVEKEEP_DATA": str(folder), "DELVEKEEP_DICE_SEED": "1", **extra}


class Site(Service):
    """Sites that are given the same `variables` for Postgres, Redis and the secret key are one site."""

    def __init__(self, *options: str, **variables: str) -> None:
        super().__init__()
        self.options, self.variables = options, variables
        self.url = f"http://127.0.0.1:{self.port}"

    def prepare(self) -> None:
        super().prepare()
        ours = {"PYTHONPATH": str(ROOT), "DELVEKEEP_NO_NIGHTLY_BACKUPS": "1"}
        self.account = {"env": environment(self.data, **ours, **self.variables)}

    def command(self) -> list[str]:
        return [sys.executable, "-m", "delvekeep", "serve", "--port", str(self.port), *self.options]

    def answers(self) -> bool:
        try:
            with build_opener(ProxyHandler({})).open(f"{self.url}/accounts/login/") as page:
                return bool(page.read())
        except OSError:
            return False

    def megabytes(self) -> float:
        assert self.process is not None, "The site is not running."
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def fill(self, tables: int = 1, characters: int = 6, events: int = 0) -> list[Table]:
        return [Table.model_validate_json(row) for row in self._inside("fill", tables, characters, events)]

    def outline(self, campaign: int, rooms: int) -> None:
        self._inside("outline", campaign, rooms)

    def dig(self, table: Table, places: int) -> list[int]:
        return [int(number) for number in self._inside("dig", table.campaign, places)]

    def set_off(self, runs: int) -> list[Table]:
        return [Table.model_validate_json(row) for row in self._inside("set_off", runs)]

    def queries(self, session: str, path: str) -> int:
        return int(self._inside("count", session, path)[0])

    def _inside(self, *words: object) -> list[str]:
        command = [sys.executable, "-m", "benchmarks.played", *map(str, words)]
        done = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **self.account)
        return str(done.stdout).splitlines()
