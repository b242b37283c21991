import re

import pytest

from campaign.models import Campaign, Membership
from characters.models import Character
from combat.fights.actions import start_fight
from tests.world.writing import publish

TITLE = "Your first evening"


def ticked(gm):
    return re.findall(r'id="step-(\w+)" class="done"', gm.get("campaign").text)


@pytest.mark.parametrize(("cast", "dungeon"), [("group", "drowned-bell"), ("pool_group", "gannet-light")])
def test_each_step_is_ticked_once_it_is_done(request, cast, dungeon):
    group = request.getfixturevalue(cast)
    gm = group.gm
    assert ticked(gm) == ["players"]
    gm.do(publish, title="Harbour", body="")
    assert "Roll one for each" in gm.get("campaign").text
    gm.post("roll_first_party")
    assert {each.player for each in Character.objects.all()} == {group.player.user, group.friend.user}
    assert gm.post("roll_first_party").status_code == 422
    assert f'value="{dungeon}"' in gm.get("campaign").text
    gm.post("take_shipped", name=dungeon, on_table="on")
    assert ticked(gm) == ["notes", "players", "party", "adventure"]


def test_a_gm_on_their_own_gets_a_party_to_hand_out(gm):
    Membership.objects.exclude(user=gm.user).delete()
    assert ticked(gm) == []
    gm.post("roll_first_party")
    assert (ticked(gm), Character.objects.filter(player=gm.user).count()) == (["party"], 3)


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
