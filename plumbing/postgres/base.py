"""Django's Postgres backend, which also works through a pooler such as PgBouncer.

A pooler may give each transaction another session, where statements that were prepared and cursors
that were left open in the last one do not exist.
"""

from typing import Any

from django.db.backends.postgresql import base

from plumbing.jobs import lane


class DatabaseWrapper(base.DatabaseWrapper):
    def _configure_connection(self, connection: Any) -> Any:
        """Django calls this once for each new connection."""
        # A pooler greets its client with a process id of its own making.
        (serving,) = connection.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
        if serving != connection.info.backend_pid:
            connection.prepare_threshold = None
        return super()._configure_connection(connection)  # type: ignore[misc]

    def close_pool(self) -> None:
        """Celery does this around each task, which would fail a service's thread as it took a connection."""
        if not lane.serving():
            super().close_pool()  # type: ignore[misc]

    def chunked_cursor(self) -> Any:
        self.ensure_connection()
        keeps_session = self.connection.prepare_threshold is not None
        return super().chunked_cursor() if keeps_session or self.in_atomic_block else self.cursor()
