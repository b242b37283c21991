"""Prints a name and milliseconds for each search, timed through the view in a scratch database."""

import importlib
import os
import time

import django
from django.db import connection
from django.test import Client
from django.test.utils import setup_test_environment
from django.urls import reverse

QUERIES = {
    "rare": "zanzibar",
    "common": "the",
    "absent": "qqxqq",
    "common and absent": "the qqxqq",
    "common and rare": "the zanzibar",
}


def _milliseconds(client: Client, url: str, typed: str) -> float:
    """Wall time, since Postgres works in another process."""
    times = []
    for _ in range(7):
        start = time.perf_counter()
        response = client.get(url, {"q": typed})
        times.append(time.perf_counter() - start)
        if response.status_code != 200 or (b"<mark>" in response.content) == ("qqxqq" in typed):
            raise RuntimeError(f"The search for {typed} gave the wrong answer.")
    return 1000 * min(times)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    real = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        # Models can be imported only once Django is set up.
        campaign, users = importlib.import_module("benchmarks.searched.filling").fill()
        for user in users:
            client = Client()
            client.force_login(user)
            for name, typed in QUERIES.items():
                ms = _milliseconds(client, reverse("search", args=[campaign.pk]), typed)
                print(f"{connection.vendor}, {user.username}, {name}\t{ms}")
    finally:
        connection.creation.destroy_test_db(real, verbosity=0)


if __name__ == "__main__":
    main()
