import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.engine.refusal import Refusal
from characters import access as character_access
from combat.fights.actions import add_foes, start_fight
from combat.fights.board import board
from combat.fights.endings import end_fight
from combat.models import Fight
from tests.combat.scene import drawn, named, places, roll


def start(gm, party, line):
    return gm.post("quick_fight", line=line, shown="named", characters=[each.pk for each in party])


def test_the_quick_fight_panel_says_what_it_understood(gm, party):
    assert gm.get("quick_fight").text.count(" checked") == len(party) + 1
    ids = [each.pk for each in party]
    preview = gm.get("quick_fight", preview=1, line="6 orcs 20", shown="named", characters=ids).text
    assert "Orc 1–6: MR 20, rolling 2d+10 each." in preview
    assert "MR 120 in all, against a party combat rating of 123." in preview


@pytest.mark.parametrize(
    ("line", "reason"),
    [("", "Type the monsters"), ("orcs", "no MR"), ("198 rats 1", "at most 200"), ("God 10001", "10,000")],
)
def test_a_bad_line_is_refused_beside_its_field(gm, party, line, reason):
    assert reason in start(gm, party, line).json()["errors"]["line"][0]
    assert board(gm.seat) is None


def test_the_largest_fight_is_drawn_in_four_queries_and_takes_nobody_more(group, gm, party):
    fight = gm.do(start_fight, party, "196 rats 1, God 10000")
    assert gm.post("roll_round", fight, 1).status_code == 200
    seat = gm.seat
    with CaptureQueriesContext(connection) as queries:
        assert sum(len(rank.places) for rank in board(seat).ranks) == 200
    assert len(queries) == 4
    latecomer = group.hero("borin")
    assert "at most 200" in gm.post("bring_in", fight, characters=[latecomer.pk]).text


def test_only_one_fight_is_under_way_whatever_is_undone(gm, party, fight):
    assert start(gm, party, "Rat 1").status_code == 422
    gm.do(end_fight, fight)
    ending = gm.last_event()
    gm.do(start_fight, party, "Rat 1")
    with pytest.raises(Refusal, match="in the way"):
        gm.undo(ending)
    gm.undo()
    undoing = gm.last_event()
    gm.do(start_fight, party, "Bat 1")
    with pytest.raises(Refusal, match="in the way"):
        gm.undo(undoing)


def test_an_ended_fight_is_kept_and_its_monsters_leave_every_list(gm, party, fight):
    gm.post("end_fight", fight)
    assert list(character_access.everyone(gm.seat)) == party
    assert Fight.objects.get().combatants.count() == 9
    assert "Quick fight" in drawn(gm)
    assert gm.post("roll_round", fight, 1).json()["errors"] == {"": ["That fight is over."]}
    gm.undo()
    assert character_access.everyone(gm.seat).count() == len(places(gm)) == 9


def test_people_are_taken_out_and_brought_back_in(gm, sefa, fight):
    gm.post("take_out", fight, sefa)
    gm.post("take_out", fight, named("Orc 6"))
    assert not {sefa.name, "Orc 6"} & places(gm).keys()
    assert character_access.everyone(gm.seat).count() == 8
    gm.post("bring_in", fight, characters=[sefa.pk])
    assert sefa.name in places(gm)


def test_markup_in_a_name_stays_text(gm, player, fight):
    gm.do(add_foes, fight, "<b>Грендель</b> 30", "full")
    assert "&lt;b&gt;Грендель" in drawn(player)
    assert "<b>Грендель" not in drawn(gm)


def test_only_a_gm_runs_a_fight(group, gm, sefa, fight):
    roll(gm, fight)
    gm.post("take_out", fight, sefa)
    panels = [("quick_fight",), ("add_foes", fight), ("show_foes", fight), ("bring_in", fight)]
    panels += [("reroll", fight, 1), ("edit_losses", fight, 1), ("fight_dice", fight, named("Orc 1"))]
    buttons = [("roll_round", fight, 1), ("apply_round", fight, 1), ("end_fight", fight)]
    buttons += [("take_out", fight, named("Orc 1"))]
    last = gm.last_event()
    for route in panels:
        assert gm.get(*route).status_code == 200
        assert group.player.get(*route).status_code == (404 if route[0] == "fight_dice" else 403)
    for route in panels + buttons:
        for person in (group.player, group.spectator):
            assert person.post(*route).status_code == (404 if route[0] == "fight_dice" else 403)
        assert group.outsider.post(*route).status_code == 404
    assert gm.last_event() == last


def test_a_player_types_dice_only_for_their_own_character(group, aldric, fight):
    assert group.player.get("fight_dice", fight, aldric).status_code == 200
    assert group.friend.get("fight_dice", fight, aldric).status_code == 403
    assert group.spectator.post("fight_dice", fight, aldric, faces="1 2").status_code == 403
