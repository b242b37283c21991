"""A run with no GM has no owner, and whatever spans campaigns must do without one."""

import json
from argparse import Namespace

import pytest
from django.apps import apps

from accounts.models import User
from adventures.narrator.discarding import discard
from adventures.narrator.solos import leads
from adventures.outings.ending import call_home
from campaign.models import Campaign
from delvekeep.backup import write as backup
from delvekeep.backup.restore import restore
from delvekeep.cli import export_campaign as export
from delvekeep.cli.console import CommandError
from delvekeep.deletion.purge_campaign import purge_deleted_campaigns
from tests.adventures.narrator import playing
from tests.adventures.outings import going
from tests.delvekeep.archive.test_archive import exported, files, imported, sealed
from tests.delvekeep.backup.test_restoring import empty_the_site, everything
from tests.delvekeep.deletion.test_delete_account import depart, still_here
from tests.invariants.narrated import held_at

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def folders(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"


def rows_left_of(campaign):
    parts = [it for it in apps.get_models() if any(each.name == "campaign" for each in it._meta.fields)]
    return [it for it in parts if it._base_manager.filter(campaign=campaign.pk).exists()]


@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_a_discarded_run_is_gone_at_once_and_the_purge_leaves_no_row_of_it(player, friend, game):
    leader, _ = held_at("fight", game, player.user, friend.user)
    discard(leader.campaign.pk)
    assert leader.get("solo").status_code == 404
    purge_deleted_campaigns()
    assert not rows_left_of(leader.campaign)
    assert list(Campaign.objects.all()) == [player.campaign]


def test_a_campaign_with_a_gm_is_never_discarded(player):
    discard(player.campaign.pk)
    assert player.get("table").status_code == 200


@pytest.mark.parametrize("purpose", ["alone", "outing"])
def test_the_lead_and_the_characters_pass_on_and_the_run_goes_with_its_last_player(player, friend, purpose):
    leader, other = held_at("roll", "tnt", player.user, friend.user, purpose=purpose)
    depart(leader)
    assert not still_here(leader)
    assert playing.solo(other).leader_id == other.user.pk
    assert leads(other.seat, playing.solo(other))
    assert other.get("solo").text.count("/saves/") == 2
    assert not [line for line in other.reads() if line.startswith("player ")]
    depart(other)
    purge_deleted_campaigns()
    assert not rows_left_of(leader.campaign)


def test_an_outing_is_fixed_as_it_stood_when_its_last_player_deleted_their_account(group, aldric):
    away = going.go(group.player, going.offered(group), aldric)
    going.set_gold(away, playing.hero(away), 7)
    depart(away)
    purge_deleted_campaigns()
    assert not rows_left_of(away.campaign)
    outing = going.outing_of(away)
    assert outing.gave_up
    assert group.gm.get("outing", outing).status_code == 200
    group.gm.do(call_home, outing)
    assert going.now(aldric).purse.gold == 7


def test_a_restored_run_goes_on_where_it_was(db, tmp_path):
    leader, _ = held_at("toll", "tnt", *map(User.objects.create_user, ("leader", "friend")))
    before = everything()
    backup.write(tmp_path / "site.zip")
    empty_the_site()
    restore(tmp_path / "site.zip", 2**30)
    assert everything() == before
    playing.choose(leader, "Pay")
    assert playing.solo(leader).stage == "way"


def test_the_export_command_says_why_it_does_not_export_a_run(player, friend, tmp_path):
    leader, _ = held_at("way", "pool", player.user, friend.user)
    with pytest.raises(CommandError, match="a run with no GM"):
        export.run(Namespace(campaign=leader.campaign.pk, file=tmp_path / "run.zip"))


def test_an_archive_neither_says_nor_is_told_that_a_campaign_has_no_gm(gm):
    held = files(exported(gm))
    content = json.loads(held["campaign.json"])
    assert "narrated" not in content["campaign"]
    content["campaign"]["narrated"] = True
    del held["manifest.json"]
    assert not imported(sealed(held | {"campaign.json": json.dumps(content).encode()})).campaign.narrated
