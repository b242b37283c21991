"""Works in a site's database: the name of a function here, and then its arguments."""

import importlib
import sys

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from delvekeep.cli.startup import ready_site


def fill(tables: str, characters: str, events: str) -> None:
    # Models can be imported only once Django is set up.
    filling = importlib.import_module("benchmarks.played.filling")
    for _ in range(int(tables)):
        print(filling.fill(int(characters), int(events)).model_dump_json())
    filling.analyse()


def outline(campaign: str, rooms: str) -> None:
    importlib.import_module("benchmarks.played.outlined").enter(int(campaign), int(rooms))


def dig(campaign: str, places: str) -> None:
    print(*importlib.import_module("benchmarks.played.digging").dig(int(campaign), int(places)), sep="\n")


def set_off(runs: str) -> None:
    for each in importlib.import_module("benchmarks.played.lone").set_off(int(runs)):
        print(each.model_dump_json())


def count(session: str, path: str) -> None:
    client = Client(headers={"Host": "localhost", "Cookie": f"sessionid={session}"})
    with CaptureQueriesContext(connection) as queries:
        if client.get(path).status_code != 200:
            raise RuntimeError(f"{path} did not open.")
    print(len(queries))


if __name__ == "__main__":
    with ready_site():
        globals()[sys.argv[1]](*sys.argv[2:])
