import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from delvekeep import data_folder
from delvekeep.cli import main
from tests.delvekeep.cli.server import ROOT, command, environment

SCHEDULED_JOB = """
import threading, django
django.setup()
from celery.signals import task_prerun
from delvekeep import celery
started = threading.Event()
waiting = {entry["task"] for entry in celery.app.conf.beat_schedule.values()}
task_prerun.connect(lambda task, **_: (waiting.discard(task.name), waiting or started.set()), weak=False)
celery.start_threads()
print(started.wait(30), waiting)
"""


def python(code, env):
    return subprocess.run([sys.executable, "-c", code], env=env, cwd=ROOT, capture_output=True, text=True)


def assert_refused(done, cause):
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert "hunter2" not in done.stderr


def test_the_version_is_the_package_s(capsys):
    assert main(["--version"]) == 0
    assert f'version = "{capsys.readouterr().out.split()[1]}"' in (ROOT / "pyproject.toml").read_text()


def test_the_help_lists_the_commands_that_load_late(capsys):
    assert main(["--help"]) == 0
    assert {"serve", "roll", "sheet", "forecast"} <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize("args", [[], ["dance"], ["serve", "--port", "70000"], ["serve", "--port", "x"]])
def test_bad_arguments_give_status_2(args, capsys):
    assert main(args) == 2
    assert "error:" in capsys.readouterr().err


def test_rolling_loads_no_heavy_library_and_needs_no_data_folder(tmp_path):
    code = "import sys; from delvekeep import cli; print(cli.main(['roll', '2d']), *sys.modules)"
    status, *loaded = python(code, environment(tmp_path / "data")).stdout.splitlines()[-1].split()
    assert (status, {"django", "numpy", "pydantic"} & set(loaded)) == ("0", set())
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ann:hunter2@localhost/db"),
        ("DATABASE_URL", "postgres://ann:hunter2@localhost:port/db"),
        ("DATABASE_URL", "postgres://ann:hunter2@localhost"),
        ("REDIS_URL", "localhost"),
        ("DELVEKEEP_URL", "https://example.org/games"),
        ("DELVEKEEP_EMAIL_URL", "smtp://ann:hunter2@localhost"),
        ("DELVEKEEP_DEBUG", "perhaps"),
        ("DELVEKEEP_DICE_SEED", "lucky"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    assert_refused(command("demo", "--json", env=environment(tmp_path, **{name: value})), name)


def test_an_unreachable_database_is_named(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://ann:hunter2@127.0.0.1:{deaf.getsockname()[1]}/db"
        assert_refused(command("demo", env=environment(tmp_path, DATABASE_URL=url)), "DATABASE_URL")


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    damaged = tmp_path / "delvekeep.sqlite3"
    damaged.write_text("not a database" * 100)
    assert_refused(command("demo", env=environment(tmp_path)), str(damaged))
    assert damaged.read_text() == "not a database" * 100


def test_an_unusable_data_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert_refused(command("demo", env=environment(tmp_path / "file" / "data")), "DELVEKEEP_DATA")


def test_starting_together_gives_one_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(data_folder.secret_key, [tmp_path] * 8))
    assert keys == {(tmp_path / "secret-key").read_text()}
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]


def test_every_scheduled_task_starts_at_once_in_threads_that_do_not_hold_up_the_exit(tmp_path):
    assert (
        python(SCHEDULED_JOB, environment(tmp_path, DJANGO_SETTINGS_MODULE="delvekeep.settings")).stdout
        == "True set()\n"
    )
