"""Players get the same with a hidden monster as they would without it."""

import pytest

from characters.models import Character
from combat.fights.actions import add_foes, bring_in, start_fight
from combat.fights.melees import split
from combat.models import Conflict
from rules.tnt.combat import Side
from tests.combat.field import presses, row, says, who
from tests.combat.scene import drawn, places
from tests.delvekeep.api.calling import Caller


def received(person, fight):
    answer = Caller(person).get(f"/fights/{fight.pk}")
    assert answer.status_code == 200
    return drawn(person), person.reads(), answer.json()


def sets(gm, fight, number, **scene):
    version = gm.get("set_scene", fight, number).context["panel"].form.initial.get("version", "")
    assert gm.post("set_scene", fight, number, version=version, **scene).status_code == 200


@pytest.fixture
def den(gm, fight):
    """The number of a melee that holds only a hidden monster."""
    return gm.do(split, fight, gm.do(add_foes, fight, "Lurker 10", "hidden"))


def test_naming_a_hidden_melee_and_setting_its_circumstances_tell_only_the_gms(gm, player, fight, den):
    before = received(player, fight)
    sets(gm, fight, den, name="The ambush", surprised=["party"], tight="on")
    assert gm.reads()[-1] == "The ambush: the party is surprised, a tight place."
    gm.undo()
    gm.undo()
    assert received(player, fight) == before
    gm.post("show_foes", fight, characters=[who("Lurker").pk], shown="named")
    assert "The ambush" in drawn(player)


def test_the_numbers_of_melees_in_sight_do_not_count_a_hidden_one(gm, player, fight, den, aldric):
    gm.do(split, fight, [aldric, who("Orc 1")])
    assert player.reads()[-1] == "Aldric and Orc 1 move to Melee 2."
    presses(gm, "roll_round")
    assert "Melee 2: the party" in repr(player.reads())
    assert "Melee 3" not in repr(received(player, fight))
    assert "Melee 3" in drawn(gm)


def test_a_merge_and_newcomers_go_to_a_melee_that_players_know(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "Lurker 10", "hidden")
    sets(gm, fight, 1, name="The yard")
    gm.do(split, fight, [aldric])
    sets(gm, fight, 1, name="The ambush")
    gm.do(add_foes, fight, "Rat 5")
    gm.post("merge_melees", fight)
    assert {row(name).melee for name in ("Aldric", "Rat", "Lurker")} == {2}
    assert "ambush" not in repr(received(player, fight))


def test_what_befalls_a_side_of_which_nobody_is_seen_is_not_told(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "Lurker 10", "hidden")
    before = received(player, fight)
    sets(gm, fight, 1, surprised=["foes"])
    assert received(player, fight) == before
    sets(gm, fight, 1, unready=["foes", "party"])
    assert player.reads()[-1] == "The melee: the party is unready."
    assert gm.reads()[-1] == "The melee: everyone is unready."
    assert "everyone is" not in drawn(player)


def test_a_grapple_between_two_hidden_monsters_is_not_told(gm, player, fight):
    gm.do(add_foes, fight, "Lurker 10", "hidden")
    gm.do(add_foes, fight, "Shade 10", "hidden", Side.PARTY)
    says(gm, "Shade", act="grapple", targets=[row("Lurker").pk])
    presses(gm, "roll_round")
    assert "grapple" in drawn(gm)
    assert "grapple" not in repr(received(player, fight)).replace("Grapple", "")


def test_an_idle_hidden_ally_does_not_take_away_the_working_of_the_partys_total(gm, player, fight):
    presses(gm, "roll_round")
    before = drawn(player)
    gm.do(add_foes, fight, "Shade 10", "hidden", Side.PARTY)
    says(gm, "Shade", act="nothing")
    assert "1party-total" in before
    assert "1party-total" in drawn(player)
    assert "Shade" not in drawn(player)


def test_real_dice_look_the_same_whether_or_not_a_hidden_foe_is_near(gm, player, fight, aldric):
    alone = gm.do(split, fight, [aldric])
    count = places(gm)["Aldric"].numbers.view.melee.dice.value
    assert player.post("fight_dice", fight, aldric, faces="1 " + "2 " * (count - 1)).status_code == 200
    before = received(player, fight)
    gm.do(add_foes, fight, "Lurker 10", "hidden", melee=alone)
    assert received(player, fight) == before


def test_a_ward_does_not_light_up_at_a_hidden_foe(gm, player, fight, aldric):
    def ward(act, hero):
        act.say("effect", "A ward.")
        hero.effects.create(name="Ward", started=act.now, modifiers={"armour": 7}, against=["undead"])

    gm.do(ward, aldric)
    before, bare = drawn(player), places(player)["Aldric"].numbers.view.armour.value
    ghoul = gm.do(add_foes, fight, "ghoul", "hidden")
    assert drawn(player) == before
    gm.post("show_foes", fight, characters=[ghoul[0].pk], shown="named")
    assert places(player)["Aldric"].numbers.view.armour.value == bare + 7


def test_a_hidden_npc_does_not_number_a_monster_of_its_name(group, gm, player, fight):
    gm.do(bring_in, fight, [group.creature("Ogre", shown="hidden")], Side.FOES)
    gm.do(add_foes, fight, "Ogre 30")
    assert player.reads()[-1] == "Ogre joins the fight."


def test_a_monster_shown_from_its_sheet_does_not_count_those_still_hidden(gm, player, aldric):
    gm.do(start_fight, [aldric], "3 ghouls 20", "hidden")
    gm.post("show_npc", who("Ghoul 3"), shown="named")
    assert player.reads()[-1] == "Ghoul is known by name."
    assert len(places(gm)) == 4


def test_numbers_in_a_conflict_do_not_count_the_hidden(pool_group):
    gm, player = pool_group.gm, pool_group.player
    gm.post("begin_conflict", npcs="4 Bandit", shown="hidden")
    gm.post("join_conflict", Conflict.objects.get(), npcs="2 Bandit", shown="named")
    assert player.reads()[-2:] == ["Bandit 1 enters the story.", "Bandit 2 enters the story."]
    gm.post("show_npc", who("Bandit 6"), shown="named")
    assert player.reads()[-1] == "Bandit 3 is known by name."
    assert sorted(Character.objects.values_list("name", flat=True)) == [f"Bandit {n}" for n in range(1, 7)]


def test_the_api_shows_a_fight_that_waits_without_its_hidden_monsters(gm, player, fight, den, aldric):
    gm.post("pause_fight", fight)
    gm.do(start_fight, [aldric], "Rat 5")
    *_, answer = received(player, fight)
    assert (answer["state"], [len(melee["fighters"]) for melee in answer["melees"]]) == ("paused", [9])
    assert "Lurker" in repr(received(gm, fight)[2])
