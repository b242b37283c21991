"""An adventure that is under way is exported, backed up and erased whole."""

from dataclasses import replace

import pytest
from django.apps import apps
from django.db import connection, connections

from adventures.loading import load
from adventures.maps import tiles
from adventures.models import Adventure, PinnedPage, Pointer, Prompt, ScratchPad
from adventures.play import runs
from adventures.prepare.actions import add_adventure
from adventures.turns.light import light_torch
from campaign.models import Campaign
from characters.models import PendingRoll
from delvekeep.archive import BadArchive
from delvekeep.backup import write as backup
from delvekeep.backup.restore import restore
from delvekeep.deletion.delete_account import delete_account
from delvekeep.deletion.purge_campaign import purge
from parties.access import party
from rules import tnt
from rules.adventures.markdown_file import read_markdown
from rules.adventures.shapes import Outline
from tests.adventures.delving import accepted, delve, go, press, table
from tests.adventures.files.passing import CELLAR
from tests.adventures.outings import going
from tests.delvekeep.archive.test_archive import edited, exported, folders, imported, upload  # noqa: F401
from tests.delvekeep.backup.test_restoring import empty_the_site, everything
from world.models import Page, Picture
from world.wiki.actions import write_page


@pytest.fixture
def midway(group, gm, player):
    """A save waits, treasure lies on the floor, a table is rolled, a torch burns and a player points."""
    hero, chart = group.hero("aldric", items=(tnt.Item("Torch"),)), upload(gm, "white")
    text = CELLAR.replace("Three vats", f"![Vats]({chart.address})").replace(
        "{loot", "{save LUCK 20 else harm 1} {loot"
    )
    adventure = read_markdown(text)
    places = tuple(replace(it, outline=Outline(((0, 0), (8, 0), (8, 8)))) for it in adventure.places)
    row = gm.do(add_adventure, replace(adventure, places=places), chart)
    gm.do(lambda act: runs.enter(act, act.reload(row), party(act.seat, 1)))
    # Or a thread would still be making them while the test moves or erases the folder.
    tiles.ready(chart).close()
    gm.do(light_torch, hero)
    go(gm, "Go down")
    for words in ("save", "loot", "table"):
        accepted(press(gm, words))
    ScratchPad.objects.create(campaign=gm.campaign, text=f"See {chart.address}")
    PinnedPage.objects.create(campaign=gm.campaign, page=gm.do(write_page, title="Rumours"))
    Pointer.objects.create(campaign=gm.campaign, member=player.seat.membership, party_number=1, moved=0)
    return row


def test_the_copy_plays_on_from_where_the_party_stood(gm, midway):
    data = exported(gm)
    heir = imported(data)
    row, chart = Adventure.objects.get(campaign=heir.campaign), Picture.objects.get(campaign=heir.campaign)
    assert row.edition not in ("", midway.edition)
    assert (row.picture, delve(heir).place.heading) == (chart, "2. Vats")
    assert chart.address in load(row).places[1].text
    assert chart.address in ScratchPad.objects.get(campaign=heir.campaign).text
    assert delve(heir).room.purse.gold == delve(gm).room.purse.gold > 0
    accepted(heir.post("answer_save", PendingRoll.objects.get(campaign=heir.campaign), faces="1 2"))
    accepted(
        heir.post("follow_prompt", Prompt.objects.get(campaign=heir.campaign, kind="save"), branch="else")
    )
    go(heir, "Behind")
    assert "Coins!" in table(heir)
    assert delve(gm).place.heading == "2. Vats"


def test_a_pin_on_a_page_that_stays_behind_stays_behind_too(gm, player, midway):
    Page.objects.update(audience="private", author=player.user)
    assert not PinnedPage.objects.filter(campaign=imported(exported(gm)).campaign)


FLAWS = [
    ("adventures", {"pace": {"gallop": 1}}, "pace"),
    ("places", {"floor": {"x": 1}}, "floor"),
    ("places", {"outline": {"points": [[0, 0]]}}, "outline"),
    ("places", {"number": 0}, "number"),
    ("runs", {"flags": [1]}, "flags"),
    ("rooms", {"foes": {"a": {"steps": "dance", "left": {}}}}, "foes"),
    ("markers", {"place": 9}, "a place that its adventure lacks"),
    ("markers", {"place": 0}, "a place that its adventure lacks"),
    ("markers", {"reached": [1, 2, 9]}, "a place that its adventure lacks"),
    ("markers", {"reached": [1]}, "has not reached"),
    ("markers", {"moved": 9_999}, "not in the log"),
    ("prompts", {"text": "else"}, "text"),
    ("prompts", {"kind": ""}, "kind"),
    ("prompts", {"branch": "nor"}, "branch"),
    ("prompts", {"ask": 10**15}, "not in the log"),
]


def test_an_archive_that_could_not_be_played_is_refused(gm, midway):
    data = exported(gm)
    for name, columns, cause in FLAWS:
        with pytest.raises(BadArchive, match=cause):
            imported(edited(data, lambda tables: tables[name][0].update(columns)))  # noqa: B023
    with pytest.raises(BadArchive, match="from 1 to 2,000 places"):
        imported(edited(data, lambda tables: tables["places"].clear()))
    with pytest.raises(BadArchive, match="two places"):
        imported(edited(data, lambda tables: tables["markers"].append(tables["markers"][0] | {"id": 2})))
    assert Campaign.objects.count() == 1


def test_purging_its_campaign_and_its_runs_leaves_nothing_of_it(group, gm, player, midway):
    going.finish(going.go(player, going.offered(group), group.hero("borin")))
    accepted(gm.post("adventure_odds", midway, rolled="any"))
    accepted(gm.post("try_adventure", midway, rolled="any"))
    models = list(apps.get_app_config("adventures").get_models())
    assert all(model.objects.exists() for model in models)
    for campaign in Campaign.objects.order_by("pk"):
        purge(campaign.pk, Campaign.objects.all())
        connection.check_constraints()
    assert not any(model.objects.exists() for model in models)


def test_play_goes_on_when_a_player_deletes_their_account(gm, player, midway):
    delete_account(player.user)
    connection.check_constraints()
    assert not Pointer.objects.exists()
    go(gm, "Behind")
    assert "Coins!" in table(gm)


def test_a_backup_brings_it_back_as_it_stood(gm, midway, tmp_path, monkeypatch, settings):
    before = everything()
    backup.write(tmp_path / "site.zip")
    settings.MEDIA_ROOT = tmp_path / "restored"
    with monkeypatch.context() as outside_undo:
        outside_undo.setattr(connections["default"], "execute_wrappers", [])
        empty_the_site()
        restore(tmp_path / "site.zip")
    assert everything() == before
    go(gm, "Behind")
    assert "Coins!" in table(gm)
