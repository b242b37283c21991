"""What a site leaves on the disk, and who can read it."""

import os
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.campaign.live.test_sockets import Visitor
from tests.delvekeep.cli.server import ROOT, command, environment, migrated, serving
from tests.delvekeep.cli.test_startup import assert_refused, python

SETTINGS = {"DJANGO_SETTINGS_MODULE": "delvekeep.settings"}
PRAGMAS = """
from django.db import connection
for name in ("synchronous", "fullfsync"):
    print(connection.cursor().execute(f"PRAGMA {name}").fetchone()[0])
"""
SYNCED = """
import os
sync, synced = os.fsync, []
os.fsync = lambda handle: (sync(handle), synced.append(os.fstat(handle).st_ino))
from delvekeep.settings import DATA_DIR
print(*(path.stat().st_ino in synced for path in (DATA_DIR / "secret-key", DATA_DIR, DATA_DIR.parent)))
"""
EXIT_DURING_A_JOB = """
import threading, django
django.setup()
from django.db import connection
from plumbing.sqlite.base import leave_one_file

def run(sql):
    connection.cursor().execute(sql)

def read_for_ever():
    run("BEGIN DEFERRED")
    while True:
        run("SELECT * FROM evening")
        reading.set()

run("CREATE TABLE evening (line)")
reading = threading.Event()
threading.Thread(target=read_for_ever, daemon=True).start()
reading.wait()
run("INSERT INTO evening VALUES ('The torch gutters')")
leave_one_file()
"""


def open_to_others(folder):
    paths = [folder, *(path for path in folder.iterdir() if path.name != "static")]
    return [path.name for path in paths if path.stat().st_mode & 0o077]


def rows_of_a_copy(folder, sql):
    copy = shutil.copy(folder / "delvekeep.sqlite3", folder.with_name("copy.sqlite3"))
    with closing(sqlite3.connect(copy)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_a_folder_that_others_could_read_is_closed_and_other_files_are_left(tmp_path, usual_umask):
    folder = tmp_path / "data"
    for name in ("uploads", "backups", "exports"):
        (folder / name).mkdir(parents=True)
    for name in ("delvekeep.sqlite3", "delvekeep.sqlite3-wal", "delvekeep.sqlite3-shm", "secret-key", "mine"):
        (folder / name).write_text("x")
    assert python("import delvekeep.settings", environment(folder)).returncode == 0
    assert open_to_others(folder) == ["mine"]


def test_a_folder_for_everyone_stays_so_but_the_database_in_it_is_private(tmp_path, usual_umask):
    tmp_path.chmod(0o1777)
    python(PRAGMAS, environment(tmp_path, **SETTINGS))
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777
    assert stat.S_IMODE((tmp_path / "delvekeep.sqlite3").stat().st_mode) == 0o600


@pytest.mark.slow
def test_a_restore_into_a_folder_that_exists_is_private(tmp_path, usual_umask):
    folder = tmp_path / "data"
    folder.mkdir()
    [backup] = (ROOT / "tests/releases/0.1.0").glob("*backup*.zip")
    done = command("restore", str(backup), env=environment(folder))
    assert done.returncode == 0, done.stderr
    assert (folder / "delvekeep.sqlite3").exists()
    assert open_to_others(folder) == []


def test_each_commit_waits_for_the_disk(tmp_path):
    full = "2"
    assert python(PRAGMAS, environment(tmp_path, **SETTINGS)).stdout.split() == [full, "1"]


def test_a_new_secret_key_and_its_name_reach_the_disk(tmp_path):
    assert python(SYNCED, environment(tmp_path / "data")).stdout.split() == ["True"] * 3


def test_a_job_that_is_reading_does_not_keep_the_evening_out_of_the_file(tmp_path):
    folder = tmp_path / "data"
    done = subprocess.run(
        [sys.executable, "-c", EXIT_DURING_A_JOB],
        env=environment(folder, **SETTINGS),
        cwd=ROOT,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert rows_of_a_copy(folder, "SELECT * FROM evening") == [("The torch gutters",)]


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda each: each.name)
def test_a_clean_stop_leaves_one_whole_file(tmp_path, db, stop):
    # A run under `nohup` would pass on that SIGHUP is ignored.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    with serving(migrated(tmp_path / "data")) as site:
        signal.signal(signal.SIGHUP, before)
        owner = Visitor(site)
        owner.sign_up(urlsplit(site.owner_link).path, "owner")
        owner.ask("POST", "/campaigns/new/", name="The last evening")
        site.process.send_signal(stop)
        assert site.process.wait(60) == 0
    assert rows_of_a_copy(site.folder, "SELECT name FROM campaign_campaign") == [("The last evening",)]
    # A job that was under way may leave an empty one.
    assert not any(path.stat().st_size for path in site.folder.glob("*-wal"))


@pytest.mark.slow
def test_a_second_server_is_refused_until_the_first_is_gone(tmp_path, db):
    with serving(migrated(tmp_path / "data")) as site:
        second = command("serve", "--port", "0", env=site.env)
        assert_refused(second, f"already running on the data in {site.folder}, at {site.url}/")
        site.kill()
        site.start()
        assert "Sign in" in Visitor(site).ask("GET", "/accounts/login/")
