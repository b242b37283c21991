"""Tells an outage from a bug. An outage passes, so it gets a sentence and an invitation to try again."""

import errno
import sqlite3
import sys
from collections.abc import Iterator

DISK_FULL = "The server's disk is full. Whoever runs the site has to make room."
NO_DATABASE = "The site cannot use its database just now."

_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}
# The SQLSTATEs of a lost connection, a lack of resources, a shutdown and a failed read or write.
_POSTGRES_OUTAGES = ("08", "53", "57P", "58")


def outage(error: BaseException | None) -> str:
    """The sentence for the outage behind this error, or nothing if there is none."""
    found = {_sentence(each) for each in causes(error)}
    return next((sentence for sentence in (DISK_FULL, NO_DATABASE) if sentence in found), "")


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """Django wraps the driver's error, and a rollback that fails in turn wraps that."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _sentence(error: BaseException) -> str:
    match error:
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return DISK_FULL
        case sqlite3.OperationalError():
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            return (
                DISK_FULL if code == sqlite3.SQLITE_FULL else NO_DATABASE if code in _SQLITE_OUTAGES else ""
            )
    # A site on SQLite never loads the driver, which saves it 9 MB.
    if (psycopg := sys.modules.get("psycopg")) and isinstance(error, psycopg.OperationalError):
        if isinstance(error, psycopg.errors.DiskFull):
            return DISK_FULL
        if not error.sqlstate or error.sqlstate.startswith(_POSTGRES_OUTAGES):
            return NO_DATABASE
    return ""


def redis_errors(*names: str) -> tuple[type[Exception], ...]:
    """Those named, or else any. A site with no Redis is spared its client's megabytes, and gets none."""
    redis = sys.modules.get("redis.exceptions")
    return tuple(getattr(redis, name) for name in names or ["RedisError"]) if redis else ()
