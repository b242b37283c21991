"""Quick guards for what the scripts in tests/faults find on a real site."""

import errno
import logging
import os
import sqlite3

import psycopg
import pytest
import redis
from django.db import OperationalError, connection

from campaign import pictures
from campaign.models import Event
from delvekeep.logs import Outage
from plumbing.outages import DISK_FULL, NO_DATABASE, outage
from plumbing.sqlite.base import DatabaseWrapper
from tests.cast import gather


def sqlite_error(*statements):
    database = sqlite3.connect(":memory:")
    with pytest.raises(sqlite3.OperationalError) as caught:
        database.executescript(";".join(statements))
    return caught.value


def wrapped(cause):
    error = OperationalError(str(cause))
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("cause", "sentence"),
    [
        (sqlite_error("PRAGMA max_page_count = 1", "CREATE TABLE t (x)"), DISK_FULL),
        (psycopg.errors.DiskFull(), DISK_FULL),
        (OSError(errno.ENOSPC, "No space left on device"), DISK_FULL),
        (sqlite_error("PRAGMA query_only = 1", "CREATE TABLE t (x)"), NO_DATABASE),
        (psycopg.OperationalError("connection refused"), NO_DATABASE),
        (psycopg.errors.AdminShutdown(), NO_DATABASE),
        (sqlite_error("SELECT * FROM missing"), ""),
        (psycopg.errors.DeadlockDetected(), ""),
        (psycopg.errors.ProgramLimitExceeded(), ""),
        (FileNotFoundError(errno.ENOENT, "No such file"), ""),
    ],
)
def test_an_outage_is_told_from_a_bug(cause, sentence):
    assert outage(wrapped(cause)) == sentence


def failing(error):
    def execute(*args):
        raise error

    return connection.execute_wrapper(execute)


def test_each_kind_of_request_gets_a_sentence_without_the_database(group):
    client = group.gm.client
    client.raise_request_exception = False
    with failing(wrapped(psycopg.errors.AdminShutdown())):
        acted, opened = group.gm.post("chat", text="Hello"), group.gm.get("table")
        sent = client.post("/campaigns/new/", {"name": "Nurg"})
        called = client.get("/api/v1/campaigns", headers={"Authorization": "Bearer dk_any"})
    for response in (acted, opened, sent, called):
        assert (response.status_code, response["Retry-After"]) == (503, "5")
        assert NO_DATABASE in response.text
    assert "still here" in acted.json()["errors"][""][0]
    assert called.json()["errors"] == [{"field": None, "message": NO_DATABASE}]
    assert "Refresh" in opened
    # A refresh would be a GET, which drops the form.
    assert "Refresh" not in sent and "Send it again" in sent.text


def test_a_bug_is_still_a_500(group):
    group.gm.client.raise_request_exception = False
    with failing(ZeroDivisionError()):
        assert group.gm.get("table").status_code == 500


@pytest.mark.django_db(transaction=True)
def test_the_table_opens_while_nothing_can_be_written():
    def read_only(execute, sql, *args):
        if sql.startswith(("INSERT", "UPDATE")):
            raise wrapped(psycopg.errors.DiskFull())
        return execute(sql, *args)

    group = gather()
    group.player.client.raise_request_exception = False
    events = Event.objects.count()
    with connection.execute_wrapper(read_only):
        assert group.player.post("chat", text="Hello").status_code == 503
        assert group.player.get("table").status_code == 200
    assert Event.objects.count() == events


def test_a_picture_that_does_not_fit_leaves_nothing_behind(settings, tmp_path, monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        pictures.keep(1, b"picture")
    assert not list((tmp_path / "pictures" / "1").iterdir())


@pytest.mark.parametrize(("cause", "short"), [(redis.ConnectionError("Refused"), True), (KeyError(), False)])
def test_only_an_outage_loses_its_traceback_in_the_log(cause, short):
    error = wrapped(cause)
    record = logging.makeLogRecord(
        {"msg": "At %s", "args": ("100%",), "exc_info": (type(error), error, None)}
    )
    Outage().filter(record)
    assert (logging.Formatter().format(record) == "At 100% - Refused") == short
    assert (record.exc_info is None) == short


@pytest.mark.django_db(transaction=True)
def test_a_sqlite_writer_holds_its_turn_only_while_it_writes(tmp_path):
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0.01}
    database = DatabaseWrapper({**connection.settings_dict, "NAME": tmp_path / "db", "OPTIONS": options})
    database.cursor().execute("CREATE TABLE t (x)")
    database.cursor().execute("INSERT INTO t VALUES (1)")
    assert not database.has_turn
    for end in (database.commit, database.rollback):
        database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
        database.cursor().execute("INSERT INTO t VALUES (1)")
        assert database.has_turn
        end()
        database.set_autocommit(True)
        assert not database.has_turn
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
    database.close()
    assert not database.has_turn
