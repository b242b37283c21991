import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.delvekeep.cli.server import ROOT, command, environment, fresh_database, migrated

PLAYING = [sys.executable, "-m", "tests.delvekeep.backup.playing"]


def steps(*each, env):
    done = subprocess.run([*PLAYING, *each], env=env, cwd=ROOT, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def uploads(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("uploads/**/*.webp")}


@pytest.mark.slow
def test_a_backup_taken_while_people_play_restores_whole_and_an_older_one_is_brought_forward(db, tmp_path):
    file = tmp_path / "site.zip"
    with fresh_database() as first, fresh_database() as second:
        old, new = environment(migrated(tmp_path / "old"), **first), environment(tmp_path / "new", **second)
        picture = tmp_path / "old/uploads/pictures/1/map.webp"
        picture.parent.mkdir(parents=True)
        picture.write_bytes(b"a map")
        with subprocess.Popen([*PLAYING, "play"], env=old, cwd=ROOT, stdout=subprocess.PIPE) as player:
            try:
                assert player.stdout.readline()
                assert command("backup", str(file), env=old).returncode == 0
                assert player.poll() is None
            finally:
                player.kill()

        _, found = steps(f"delvekeep restore '{file}'", "check", env=new)
        assert found["events"] == found["last_event"]
        assert found["said"] == f"Tick {found['clock']}"
        assert found["undone"] == found["clock"] - 1
        assert uploads(tmp_path / "new") == uploads(tmp_path / "old") != {}
        assert file.stat().st_mode & 0o777 == 0o600

        steps("manage migrate sessions zero", "delvekeep reset-link gm", env=old)
    [before_upgrade] = Path(tmp_path, "old", "backups").glob("*-upgrade.zip")
    with zipfile.ZipFile(before_upgrade) as archive:
        assert "tables/django_session.jsonl" not in archive.namelist()
    # Always onto SQLite, so a run on Postgres also moves a site between the two.
    forward = "manage migrate", f"delvekeep restore '{before_upgrade}'", "manage migrate --check"
    (restored,) = steps(*forward, env=environment(migrated(tmp_path / "third")))
    assert restored["campaigns"] >= 1


@pytest.mark.parametrize("program", ["manage.py migrate", "-m celery -A delvekeep.celery worker --pool solo"])
def test_djangos_commands_and_a_worker_refuse_a_database_from_a_newer_version(tmp_path, program):
    with closing(sqlite3.connect(tmp_path / "delvekeep.sqlite3")) as database:
        database.executescript(
            "CREATE TABLE django_migrations (id, app, name, applied);"
            "INSERT INTO django_migrations VALUES (1, 'world', '9999_later', '2030-01-01 00:00:00')"
        )
        before = list(database.iterdump())
        words, env = [sys.executable, *program.split()], environment(tmp_path)
        done = subprocess.run(words, env=env, cwd=ROOT, capture_output=True, text=True, timeout=90)
        assert done.returncode != 0
        assert "newer version" in done.stderr.splitlines()[-1]
        assert "Traceback" not in done.stderr
        assert list(database.iterdump()) == before
