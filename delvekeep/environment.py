"""Reads the site's configuration from the environment, naming the variable when a value is wrong."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, quote, unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]


_ENV_FILE_VALUE = re.compile(r"""(?:(["'])(?P<quoted>.*?)\1|(?P<bare>.*?))(?:\s+#.*)?""", re.DOTALL)


def in_container() -> bool:
    """The Dockerfile sets this."""
    return os.environ.get("DELVEKEEP_CONTAINER") == "1"


def text(name: str) -> str:
    value = os.environ.get(name, "").strip()
    # Docker hands over the lines of `.env` as typed, so that a `$` survives. So do quotes and comments.
    if in_container() and (line := _ENV_FILE_VALUE.fullmatch(value)):
        return line["quoted"] or line["bare"] or ""
    return value


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value in {"1", "true", "yes", "on"}:
        return True
    if value in {"", "0", "false", "no", "off"}:
        return False
    raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")


def number(name: str) -> int | None:
    try:
        return int(text(name)) if text(name) else None
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be a whole number, not {text(name)!r}.") from None


def amount(name: str, default: int) -> int:
    value = number(name)
    if value is not None and value < 0:
        raise ImproperlyConfigured(f"{name} must be 0 or more, not {value}.")
    return default if value is None else value


def _split(name: str, value: str, schemes: set[str], example: str) -> SplitResult:
    # The value may hold a password, so the message never repeats it.
    error = ImproperlyConfigured(f"{name} must look like {example}")
    try:
        parts = urlsplit(value)
        if parts.scheme not in schemes or parts.port == 0:
            raise error
    except ValueError:
        raise error from None
    return parts


def origin(name: str, value: str) -> str:
    example = "https://delve.example.org"
    parts = _split(name, value, {"http", "https"}, example)
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ImproperlyConfigured(f"{name} must look like {example}, with no path.")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def public_url() -> str:
    return origin("DELVEKEEP_URL", value) if (value := text("DELVEKEEP_URL")) else ""


def _with_password(url: SplitResult, name: str) -> str:
    """The URL with the password from the file that the variable names, if it names one."""
    if not text(name):
        return url.geturl()
    try:
        password = Path(text(name)).read_text(encoding="utf-8-sig").strip()
    except (OSError, ValueError):
        raise ImproperlyConfigured(f"{name} must name a text file that can be read.") from None
    host = url.netloc.rpartition("@")[2]
    return url._replace(netloc=f"{url.username or ''}:{quote(password, safe='')}@{host}").geturl()


def redis_url() -> str:
    if not (value := text("REDIS_URL")):
        return ""
    url = _split("REDIS_URL", value, {"redis", "rediss"}, "redis://host:6379/0")
    return _with_password(url, "REDIS_PASSWORD_FILE")


def mail_server() -> dict[str, Any]:
    """The SMTP connection's details; empty when the site sends no e-mail."""
    name, example = "DELVEKEEP_EMAIL_URL", "smtp+tls://user:password@host:587"
    if not text(name):
        return {}
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    parts = _split(name, text(name), set(ports), example)
    if not parts.hostname:
        raise ImproperlyConfigured(f"{name} must look like {example}")
    if not public_url():
        raise ImproperlyConfigured(f"{name} needs DELVEKEEP_URL, the address that e-mails link to.")
    return {
        "scheme": parts.scheme,
        "host": parts.hostname,
        "port": parts.port or ports[parts.scheme],
        "user": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
    }


def database(folder: Path, connections: int) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "plumbing.sqlite",
            "NAME": str(folder / "delvekeep.sqlite3"),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction fails at once when it meets another writer; an immediate one waits.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                # A commit returns only once it is on the disk, which on macOS takes `fullfsync` too.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            },
        }
    example = "postgres://user:password@host:5432/database"
    parts = _split("DATABASE_URL", url, {"postgres", "postgresql"}, example)
    if not parts.path.strip("/"):
        raise ImproperlyConfigured(f"DATABASE_URL must name a database, like {example}")
    if text("DATABASE_PASSWORD_FILE"):
        url = _with_password(parts, "DATABASE_PASSWORD_FILE")
    config: dict[str, Any] = dict(
        dj_database_url.parse(url, engine="plumbing.postgres", conn_health_checks=True)
    )
    # The pool doubles its pause between attempts to reconnect. One that gives up early starts afresh at
    # the next request, so the site is back as soon as Postgres is, however long it was away.
    patience = {"timeout": 5, "reconnect_timeout": 3}
    config.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": connections, **patience}
    # Planning a table's queries again for each request costs Postgres more than running them.
    config["OPTIONS"] |= {"server_side_binding": True, "prepare_threshold": 1}
    return config
