import json
from argparse import Namespace

import pytest

from delvekeep.cli import import_notes
from delvekeep.cli.console import CommandError
from tests.delvekeep.cli.server import command, environment, migrated
from tests.world.notes.bringing import png, wiki, zipped


@pytest.fixture
def vault(tmp_path):
    files = {
        "Places/東の塔.md": b"![[tower.png]] [[Nowhere]]",
        "tower.png": png(),
        "Bad.md": png(),
        ".git/a.md": b"",
    }
    for name, content in files.items():
        (tmp_path / "Vault" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "Vault" / name).write_bytes(content)
    return tmp_path / "Vault"


def run(gm, path, preview=False):
    return import_notes.run(Namespace(campaign=gm.campaign.pk, path=str(path), preview=preview))


def test_a_folder_comes_in_without_what_its_links_lead_out_to(gm, vault, tmp_path):
    (tmp_path / "Outside.md").write_text("Not a note of the vault's.")
    (vault / "Linked.md").symlink_to(tmp_path / "Outside.md")
    assert run(gm, vault, preview=True).text.startswith("Would import 1 new note, 1 folder and 1 picture.")
    assert not wiki(gm)
    data = run(gm, vault).data
    assert (data["new"], data["changed"], data["pictures"]) == (1, 0, 1)
    assert [each.partition(":")[0] for each in data["skipped"]] == ["Bad.md", "Linked.md"]
    assert (data["dead_links"], set(wiki(gm))) == (["Places/東の塔.md: Nowhere"], {"Places", "Places/東の塔"})
    with pytest.raises(CommandError, match="No such file"):
        run(gm, tmp_path / "Missing")


@pytest.mark.slow
@pytest.mark.usefixtures("db")
def test_the_command_prints_json_and_refuses_a_zip_that_leads_outside(vault, tmp_path):
    env = environment(migrated(tmp_path / "site"))
    campaign = str(json.loads(command("demo", "--json", env=env).stdout)["campaign"])
    assert json.loads(command("import-notes", campaign, vault, "--json", env=env).stdout)["new"] == 1
    (tmp_path / "bad.zip").write_bytes(zipped({"../a.md": ""}))
    refused = command("import-notes", campaign, tmp_path / "bad.zip", env=env)
    assert (refused.returncode, refused.stdout, "leads outside" in refused.stderr) == (2, "", True)
