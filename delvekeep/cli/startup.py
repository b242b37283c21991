"""Sets Django up and migrates, turning what commonly goes wrong into a sentence."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.db import DatabaseError, connection

from delvekeep.backup import folder, schema
from delvekeep.cli.console import CommandError

MIGRATION_LOCK = int.from_bytes(b"delve")


@contextmanager
def ready_site(*, migrate: bool = True) -> Iterator[None]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "delvekeep.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise CommandError(str(error)) from None
    try:
        with alone():
            schema.refuse_newer(schema.applied(), "This site's database")
            if migrate:
                upgrade()
        yield
    except schema.BackupError as error:
        raise CommandError(str(error)) from None
    except (DatabaseError, _driver().Error) as error:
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
        options = {"connect_timeout": 5, **connection.get_connection_params(), "prepare_threshold": None}
        with _driver().connect(**options) as direct:
            # The lock ends with this transaction. A session's lock would live on inside PgBouncer.
            direct.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            direct.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            yield
    else:
        with (settings.DATA_DIR / "startup.lock").open("ab") as file:
            locks.lock(file, locks.LOCK_EX)
            yield


def _driver() -> Any:
    """psycopg or sqlite3, so that a site loads only the one that it uses."""
    return cast(Any, connection).Database


def upgrade() -> None:
    """Call it inside `alone`."""
    if not schema.behind():
        return
    if schema.holds_data():
        try:
            path = folder.take("upgrade")
        except OSError as error:
            raise CommandError(
                f"Cannot back up to {settings.BACKUP_DIR} ({error.strerror}), so the site was not upgraded. "
                "Make room there, or set DELVEKEEP_BACKUP_DIR."
            ) from None
        print(f"Backed up to {path} before upgrading.", file=sys.stderr)
    schema.migrate()
