"""Sets Django up and migrates, turning what commonly goes wrong into a sentence."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from delvekeep.cli.console import CommandError

MIGRATION_LOCK = int.from_bytes(b"delve")


@contextmanager
def ready_site() -> Iterator[None]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "delvekeep.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise CommandError(str(error)) from None
    try:
        with alone():
            _migrate()
        yield
    except (DatabaseError, psycopg.Error) as error:
        where = "in DATABASE_URL" if connection.vendor == "postgresql" else connection.settings_dict["NAME"]
        cause = str(error).strip().partition("\n")[0]
        raise CommandError(f"Cannot use the database {where}: {cause}") from None
    finally:
        connection.close()
        if close_pool := getattr(connection, "close_pool", None):
            close_pool()


@contextmanager
def alone() -> Iterator[None]:
    """Makes processes that start together take turns."""
    if connection.vendor == "postgresql":
        # Outside the pool, which would keep retrying and then hide why it could not connect.
        with psycopg.connect(**{"connect_timeout": 5, **connection.get_connection_params()}) as direct:
            direct.autocommit = True
            direct.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            yield
    else:
        with (settings.DATA_DIR / "startup.lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            yield


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
