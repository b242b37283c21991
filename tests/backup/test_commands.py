import json
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.cli.server import ROOT, command, environment, fresh_database

PLAYING = [sys.executable, "-m", "tests.backup.playing"]


def run(*args, env):
    done = command(*args, "--json", env=env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def python(*args, env):
    return subprocess.run(args, env=env, cwd=ROOT, stdout=subprocess.PIPE, check=True, timeout=60).stdout


def uploads(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("uploads/**/*.webp")}


def test_a_backup_taken_while_people_play_restores_whole_and_an_older_one_is_brought_forward(tmp_path):
    file = tmp_path / "site.zip"
    with fresh_database() as first, fresh_database() as second:
        old, new = environment(tmp_path / "old", **first), environment(tmp_path / "new", **second)
        picture = tmp_path / "old/uploads/pictures/1/map.webp"
        picture.parent.mkdir(parents=True)
        picture.write_bytes(b"a map")
        with subprocess.Popen([*PLAYING, "play"], env=old, cwd=ROOT, stdout=subprocess.PIPE) as player:
            try:
                assert player.stdout.readline()
                run("backup", str(file), env=old)
                assert player.poll() is None
            finally:
                player.kill()
        run("restore", str(file), env=new)

        found = json.loads(python(*PLAYING, "check", env=new))
        assert found["events"] == found["last_event"]
        assert found["said"] == f"Tick {found['clock']}"
        assert found["undone"] == found["clock"] - 1
        assert uploads(tmp_path / "new") == uploads(tmp_path / "old") != {}
        assert file.stat().st_mode & 0o777 == 0o600

        python(sys.executable, "manage.py", "migrate", "sessions", "zero", "--skip-checks", env=old)
        run("reset-link", "gm", env=old)
    [before_upgrade] = Path(tmp_path, "old", "backups").glob("*-upgrade.zip")
    with zipfile.ZipFile(before_upgrade) as archive:
        assert "tables/django_session.jsonl" not in archive.namelist()
    # Always onto SQLite, so a run on Postgres also moves a site between the two.
    third = environment(tmp_path / "third")
    python(sys.executable, "manage.py", "migrate", "--skip-checks", env=third)
    assert run("restore", str(before_upgrade), env=third)["campaigns"] >= 1
    python(sys.executable, "manage.py", "migrate", "--check", "--skip-checks", env=third)
