"""The other site is always on SQLite, so a run on Postgres moves the campaigns there and back."""

import pytest

from delvekeep import demo
from delvekeep.demo import pool
from tests.delvekeep.archive.test_archive import demo_gm, exported, files, folders, imported  # noqa: F401
from tests.delvekeep.backup.test_commands import steps
from tests.delvekeep.cli.server import environment, migrated


@pytest.mark.usefixtures("guarded")
@pytest.mark.slow
def test_both_games_go_to_another_site_and_come_back_the_same(tmp_path):
    sent, there = {}, ["manage migrate", "account heir"]
    for number, build in enumerate((demo.build, pool.build), 1):
        sent[number], out = exported(demo_gm(build)), tmp_path / f"out-{number}.zip"
        out.write_bytes(sent[number])
        there.append(f"delvekeep import '{out}' --gm heir")
        there.append(f"delvekeep export {number} '{tmp_path}/{number}.zip'")
    steps(*there, env=environment(migrated(tmp_path / "other")))
    for number, data in sent.items():
        back = (tmp_path / f"{number}.zip").read_bytes()
        assert files(back) == files(data)
        assert files(exported(imported(back))) == files(data)
