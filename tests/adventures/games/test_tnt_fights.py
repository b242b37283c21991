import re
from dataclasses import replace

import pytest

from adventures.narrator.solos import NARRATOR
from characters.harm import hazards, poison
from characters.loaded import load_character
from characters.models import Character, Effect, Item
from rules import tnt
from tests.adventures.delving import accepted, refusal
from tests.adventures.games.fighting import (
    BORIN,
    TANK,
    caster,
    fighting,
    foes_of,
    on_the_page,
    order,
    shown,
    told,
)
from tests.adventures.narrator.playing import hero, roll, solo, started
from tests.cast import Person, game_tables

WALL = "wall 10, CON MR 9000"
CHARM = tnt.Item("Lucky Charm", tnt.Where.WORN, power=1)
POTION = tnt.Item("Restorative Potion", attribute="CON", power=3)


def together(player, friend, foes, mine=TANK):
    me = fighting(player.user, foes, mine, friends=[(friend.user, replace(TANK, name="Pal"))])
    return me, Person(friend.user, me.campaign)


def test_a_press_rolls_one_round_however_often_it_is_sent(player):
    me = fighting(player.user, WALL, TANK)
    stale = on_the_page(me)
    accepted(order(me, "fight"))
    before = game_tables()
    assert "moved on" in refusal(me.post("solo_fight", order="fight", **stale))
    panel = me.url("declare", stale["fight"], hero(me)) + "?round=1"
    assert "moved on" in refusal(me.client.post(panel, {"act": "fight"}, headers={"HX-Request": "true"}))
    assert game_tables() == before
    page = accepted(me.get("solo")).content.decode()
    assert "Round 2" in page and "duel-score" in page
    assert f"Load −{load_character(me.seat, hero(me)).sheet.dex_penalty} DEX" in page
    assert "9000" not in page and "the GM" not in page


@pytest.mark.slow
def test_fighting_on_stops_after_ten_rounds_of_a_stalemate_from_which_one_can_run(player):
    me = fighting(player.user, "statue 1, armour 9000", TANK)
    accepted(order(me, "on"))
    assert shown(me).board.round == 11
    accepted(order(me, "flee"))
    assert solo(me).ending == "fled"


def test_fighting_on_stops_when_a_foe_falls(player):
    me = fighting(player.user, f"rat 1, {WALL}", TANK)
    accepted(order(me, "on"))
    assert shown(me).board.round == 2
    assert "someone is out of the fight" in told(me)


@pytest.mark.slow
def test_in_company_fighting_on_is_a_standing_readiness(player, friend):
    me, pal = together(player, friend, WALL)
    accepted(order(me, "on"))
    assert [each.name for each in shown(me).board.awaited] == ["Pal"]
    accepted(order(pal, "fight"))
    accepted(order(pal, "fight"))
    accepted(order(me, "stop"))
    accepted(order(pal, "fight"))
    assert (shown(me).board.round, [each.name for each in shown(me).board.awaited]) == (3, ["Tank"])


@pytest.mark.slow
def test_one_who_has_fled_can_come_back_and_cannot_choose_for_another(player, friend):
    me, pal = together(player, friend, WALL)
    accepted(order(me, "flee"))
    accepted(order(pal, "fight"))
    assert "Rejoin the fight" in me.get("solo").content.decode()
    assert "nobody" in refusal(order(me, "flee", character=hero(me, 1).pk))
    accepted(order(me, "rejoin"))
    assert [each.name for each in shown(me).board.awaited] == ["Tank", "Pal"]


def test_several_characters_run_away_with_one_press(player):
    me = fighting(player.user, WALL, TANK, replace(TANK, name="Twin"))
    accepted(order(me, "flee"))
    assert solo(me).ending == "fled"


@pytest.mark.parametrize(("foes", "offered"), [(WALL, False), ("giant 300", True)])
def test_a_charm_is_offered_only_for_a_round_that_hurts(player, foes, offered):
    me = fighting(player.user, foes, replace(TANK, items=(*TANK.items, CHARM)))
    accepted(order(me, "fight"))
    assert ("Use the charm" in me.get("solo").content.decode()) == offered
    if offered:
        accepted(order(me, "charm"))
        assert "spends a re-roll" in told(me)
    assert shown(me).board.round == 2


@pytest.mark.slow
def test_a_foe_pays_for_its_spell_and_players_learn_no_number_of_it(player):
    me = fighting(player.user, f"{WALL}, Hedge Sorcerer", TANK)
    roll(me)
    assert foes_of(me)[1].lost["ESS"] == 2
    assert any("casts" in line for line in me.reads())
    assert not any("ESS" in line for line in me.reads())


@pytest.mark.slow
def test_a_troll_regenerates(player):
    me = fighting(player.user, "Cave Troll", replace(TANK, attributes={**TANK.attributes, "STR": 90}))
    roll(me)
    assert "regeneration" in told(me)
    assert "Cave Troll looks better." in me.reads()


@pytest.mark.slow
def test_an_enslaved_foe_comes_over_and_is_played_for_the_party(player):
    me = fighting(player.user, f"{WALL}, ogre 20, CON MR 500", TANK)

    def enslave(act, ogre):
        Effect(character=ogre, name="Enslave", condition="enslaved", started=act.now).save()
        act.say("effect", "A collar snaps shut.")

    me.do(enslave, foes_of(me)[1])
    roll(me)
    assert [each.name for each in shown(me).party] == ["Tank", "Ogre"]
    accepted(order(me, "flee"))
    assert solo(me).ending == "fled"


def test_a_potion_is_drunk_with_the_press_that_names_it(player):
    me = fighting(player.user, "statue 1", replace(TANK, lost={"CON": 100}, items=(POTION,)))
    accepted(order(me, "drink", character=hero(me).pk, item=shown(me).hands[0].potions[0].pk))
    assert "drinks" in told(me)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("helper", "lives"),
    [(caster("Cleric"), True), (replace(TANK, items=(replace(POTION, quantity=9),)), True), (TANK, False)],
)
def test_a_companion_saves_the_dying_if_they_can(player, helper, lives):
    me = fighting(player.user, "rat 1 then harm 16", replace(BORIN, items=()), helper)
    while solo(me).stage == "fight":
        roll(me)
    assert Character.objects.get(campaign=me.campaign, name="Borin").dead != lives


def test_one_who_kills_the_last_foe_while_running_stays_and_each_fall_is_told_once(player):
    me = fighting(player.user, "rat 1", replace(TANK, attributes={**TANK.attributes, "STR": 90}))
    accepted(order(me, "flee"))
    assert "The last foe falls before Tank can run." in told(me) and "Victory" in told(me)
    assert "runs away" not in told(me) and "has fallen" not in told(me)


def test_a_restorative_is_kept_by_one_who_has_lost_nothing(player):
    me = fighting(player.user, WALL, replace(TANK, lost={}, items=(POTION,)))
    potion = shown(me).hands[0].potions[0].pk
    assert "has lost no CON" in refusal(order(me, "drink", character=hero(me).pk, item=potion))
    assert shown(me).board.round == 1


@pytest.mark.slow
@pytest.mark.parametrize("route", ["cast", "drink_potion"])
def test_a_panel_of_the_side_card_serves_only_the_round_in_which_it_was_opened(player, route):
    me = fighting(player.user, WALL, replace(caster(items=[POTION], CON=400), lost={"CON": 30}))
    url, headers = me.url(route, hero(me)) + "?power=Magic+Missile", {"HX-Request": "true"}
    opened = re.search(r'name="opened_in" value="(.+?)"', me.client.get(url, headers=headers).text)[1]
    given = {"opened_in": opened, "potion": shown(me).hands[0].potions[0].pk, "strength": 1}
    given |= {"power": "Magic Missile", "at": foes_of(me)[0].pk}
    accepted(me.client.post(url, given, headers=headers))
    assert "moved on" in refusal(me.client.post(url, given, headers=headers))
    assert shown(me).board.round == 2


@pytest.mark.slow
def test_an_antidote_and_beating_out_a_fire_each_take_a_round(player):
    healer = replace(TANK, items=(tnt.Item("Antidote 6d", tnt.Where.PACK),))
    me = fighting(player.user, WALL, healer, replace(TANK, name="Twin"))
    tank, twin = hero(me), hero(me, 1)

    def afflict(act):
        with act.as_agent(NARRATOR):
            victim = Character.objects.get(pk=twin.pk)
            poison.poison(act, victim, 3)
            hazards.ignite(act, victim)

    me.do(afflict)
    for route, words in (("put_out", "DEX"), ("give_antidote", "regains")):
        accepted(me.post(route, twin, helper=tank.pk))
        accepted(order(me, "fight", character=twin.pk))
        assert words in told(me)
    assert shown(me).board.round == 3


@pytest.mark.slow
def test_a_loose_enhancement_is_fitted_on_the_way(player):
    items = (tnt.Item("Long Sword", tnt.Where.WIELDED), tnt.Item("Weapon Enhancement", power=2))
    me = started(
        player.user, "# Yard\n\n## A\n\n- [[B|On]]\n\n## B\n\n- [[A|Back]]", replace(TANK, items=items)
    )
    sword, loose = Item.objects.filter(purse=hero(me).purse_id).order_by("pk")
    accepted(me.post("enhance_item", sword, item=sword.pk, source=loose.pk))
    assert Item.objects.get(purse=hero(me).purse_id).plus == 2
