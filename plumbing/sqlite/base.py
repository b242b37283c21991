"""Django's SQLite backend, with a queue for this process's writers.

SQLite's own waiting is to sleep and try again, ever less often, so on a busy site newcomers can
overtake one writer until it times out.
"""

import gc
import logging
import threading
from collections.abc import Callable
from typing import Any

from django.db import DatabaseError, connection
from django.db.backends.sqlite3 import base

_turn = threading.Lock()
_exiting = threading.Event()


def leave_one_file() -> None:
    """As the process exits, move all that is in the `-wal` file into the database."""
    _exiting.set()
    # A write that is under way ends first, and the turn is never given back.
    _turn.acquire(timeout=5)
    # This closes the connections of threads that have ended. The last to close removes the side files.
    gc.collect()
    try:
        with connection.cursor() as cursor:
            busy = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        cause = "another program is using the database" if busy else ""
    except DatabaseError as error:
        cause = str(error)
    connection.close()
    if cause:
        logging.getLogger(__name__).warning("Keep the -wal file with the database: %s.", cause)


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """Django's regular expression takes a third as long as SQLite takes to answer."""
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return str(super().convert_query(query, param_names=param_names))  # type: ignore[misc]


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.has_turn = False
        self.execute_wrappers.append(self._in_turn)

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if _exiting.is_set() and threading.current_thread().daemon:
            # A job stops here as if killed, but lets go of the database. The next start runs it again.
            self._close()
            threading.Event().wait()
        if self.has_turn or not sql.startswith(("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")):
            return execute(sql, *args)
        # The queue only orders writers. One that waits in vain is left to SQLite's own lock.
        self.has_turn = _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            return execute(sql, *args)
        finally:
            if not self.connection.in_transaction:
                self._end_turn()

    def _end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            _turn.release()

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django calls this as each outermost `atomic` ends, before its `on_commit` work."""
        self._end_turn()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()
