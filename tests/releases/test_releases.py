"""What each release stored still opens whole. Its files are never made again: add a migration instead."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from characters.models import Character
from delvekeep import __version__
from tests.campaign.log.test_filters import texts
from tests.delvekeep.archive.test_archive import exported, files, folders, imported  # noqa: F401
from tests.delvekeep.backup.test_commands import steps
from tests.delvekeep.cli.server import environment, fresh_database
from world.models import Page

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))
CAMPAIGNS = (1, 2)
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def assert_whole(archive, release, number):
    """Every picture and value that the release exported is there. Later ones may be too."""
    then, now = files((release / f"campaign-{number}.zip").read_bytes()), files(archive)
    old, new = (json.loads(each.pop("campaign.json")) for each in (then, now))
    del then["manifest.json"]
    assert then.items() <= now.items()
    assert old["campaign"].items() <= new["campaign"].items()
    assert old["tables"]["events"]
    lines = [line for event in new["tables"]["events"] for line in event["lines"]]
    assert any(line["about"] for line in lines)
    assert any("begins" in line["data"] for line in lines)
    for table, rows in old["tables"].items():
        for before, after in zip(rows, new["tables"][table], strict=True):
            if table == "events":
                pairs = zip(before["lines"], after["lines"], strict=True)
                after["lines"] = [{key: line[key] for key in was} for was, line in pairs]
            assert {column: after[column] for column in before} == before, table


def assert_site_is_whole(release, folder, *first, **database):
    exports = [f"delvekeep export {number} '{folder}/{number}.zip'" for number in CAMPAIGNS]
    steps(*first, *exports, env=environment(folder, **database))
    for number in CAMPAIGNS:
        assert_whole((folder / f"{number}.zip").read_bytes(), release, number)


def test_this_version_has_left_its_files():
    assert __version__ in [release.name for release in RELEASES], "Run python -m tests.releases.keep"


@each_release
@pytest.mark.parametrize("number", CAMPAIGNS)
def test_an_export_opens_whole(guarded, release, number):
    gm = imported((release / f"campaign-{number}.zip").read_bytes())
    assert_whole(exported(gm), release, number)
    assert gm.get("table").status_code == 200
    characters = Character.objects.filter(dismissed=False)
    assert len(characters) > 2
    for character in characters:
        assert character.name in gm.get("sheet", character).text
    hero = characters.first()
    about_hero = texts(gm.get("whole_log", character=hero.pk))
    assert any(hero.name in text for text in about_hero)
    assert about_hero != texts(gm.get("whole_log"))
    assert {gm.get("page", page).status_code for page in Page.objects.all()} <= {200}


@each_release
@pytest.mark.slow
def test_a_data_folder_opens_whole(release, tmp_path):
    with ZipFile(release / "data-folder.zip") as kept:
        kept.extractall(tmp_path / "site")
    assert_site_is_whole(release, tmp_path / "site")


@each_release
@pytest.mark.slow
def test_a_backup_restores_whole(release, tmp_path):
    with fresh_database() as database:
        restore = f"delvekeep restore '{release}/backup.zip'"
        assert_site_is_whole(release, tmp_path / "site", restore, **database)
