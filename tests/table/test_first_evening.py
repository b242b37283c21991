import re

import pytest

from campaign.models import Campaign, Membership
from characters.models import Character
from combat.fights.actions import start_fight
from tests.world.writing import publish
from world.settings.actions import add_setting

TITLE = "Your first evening"


def ticked(gm):
    return re.findall(r'id="step-(\w+)" class="done"', gm.get("campaign").text)


@pytest.mark.parametrize(("cast", "dungeon"), [("group", "drowned-bell"), ("pool_group", "gannet-light")])
def test_each_step_is_ticked_once_it_is_done(request, cast, dungeon):
    group = request.getfixturevalue(cast)
    gm = group.gm
    assert ticked(gm) == ["players"]
    gm.do(publish, title="Harbour", body="")
    assert ("Roll one for each" if cast == "pool_group" else "Roll a party") in gm.get("campaign").text
    gm.post("roll_first_party")
    assert {each.player for each in Character.objects.all()} - {gm.user} == {
        group.player.user,
        group.friend.user,
    }
    assert gm.post("roll_first_party").status_code == 422
    assert f'value="{dungeon}"' in gm.get("campaign").text
    gm.post("take_shipped", name=dungeon, on_table="on")
    assert ticked(gm) == ["notes", "players", "party", "adventure"]


def test_a_gm_on_their_own_gets_a_party_to_hand_out(gm):
    Membership.objects.exclude(user=gm.user).delete()
    assert ticked(gm) == []
    gm.post("roll_first_party")
    assert (ticked(gm), Character.objects.filter(player=gm.user).count()) == (["party"], 4)


def test_the_steps_can_be_dismissed_and_brought_back_by_undo(gm, player):
    assert player.post("dismiss_first_evening").status_code == 403
    gm.post("dismiss_first_evening")
    assert TITLE not in gm.get("campaign").text
    gm.undo()
    assert TITLE in gm.get("campaign").text


def test_they_are_not_for_players_or_once_play_has_begun(gm, player, aldric):
    assert (TITLE in gm.get("campaign").text, TITLE in player.get("campaign").text) == (True, False)
    gm.do(start_fight, [aldric], "Orc 20")
    assert TITLE not in gm.get("campaign").text


def test_they_are_not_in_a_campaign_from_before_an_upgrade(gm):
    Campaign.objects.update(undo_floor=1)
    assert TITLE not in gm.get("campaign").text


@pytest.mark.parametrize(
    ("cast", "dungeon", "size", "made_up"),
    [("group", "drowned-bell", "3 to 5", 4), ("pool_group", "gannet-light", "2 to 4", 3)],
)
def test_a_lone_character_gets_companions_in_the_click_that_starts(request, cast, dungeon, size, made_up):
    group = request.getfixturevalue(cast)
    gm = group.gm
    Membership.objects.filter(user=group.friend.user).delete()
    assert "you have none" in gm.get("campaign").text and "Roll a party" in gm.get("table").text
    group.player.post("random_character" if cast == "group" else "pool_random_character", level=1)
    shown = gm.get("campaign").text
    assert f"is for {size} characters" in shown and "Make up the party and start" in shown
    assert ticked(gm) == ["players"]
    gm.post("roll_first_party", name=dungeon, on_table="on")
    assert (ticked(gm), Character.objects.count()) == (["players", "party", "adventure"], made_up)
    log = gm.get("log").text
    assert "enters" in log and "The GM prepares" not in log


def test_the_setting_is_not_the_gms_own_world_and_the_step_can_be_skipped(gm):
    gm.do(add_setting)
    assert ticked(gm) == ["players"]
    gm.post("dismiss_first_evening", step="notes")
    assert ticked(gm) == ["notes", "players"]
