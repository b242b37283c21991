"""What a run's pages tell of it."""

import html
from dataclasses import replace

import pytest

from adventures.narrator.endings import HELPLESS
from adventures.narrator.solos import heroes
from rules import tnt
from rules.money import GP
from rules.pool.stocking import USUAL_HEROES
from tests.adventures.games.fighting import TANK, fighting, order
from tests.adventures.narrator.playing import ALDRIC, choose, fight_it_out, solo, started

THREE = [replace(ALDRIC, name=name, gold=0) for name in ("Ann", "Bo", "Cy")]
VILLAGERS = [replace(USUAL_HEROES[0], name=name) for name in ("Ann", "Bo", "Cy")]


def read(person, route="solo"):
    return html.unescape(person.client.get(person.url(route)).text)


def beyond(cue):
    return f"# Two\n## Porch\n- [[Oubliette|Step inside]]\n## Oubliette\n> Dark.\n{cue}\n- [[Porch]]"


@pytest.mark.parametrize(
    ("one", "harm", "helpless"),
    [(ALDRIC, ALDRIC.attributes["CON"] - 1, True), (VILLAGERS[0], 3, True), (ALDRIC, 99, False)],
)
def test_a_death_is_explained_without_the_name_of_its_place(player, one, harm, helpless):
    me = started(player.user, beyond(f"{{harm {harm}}}"), one)
    choose(me, "Step inside")
    for page in (read(me), read(me, "solo_story")):
        assert "Death came of wounds, after you chose “Step inside”." in page
        assert (HELPLESS in page, "Oubliette" in page) == (helpless, False)


@pytest.mark.parametrize(("one", "foe"), [(ALDRIC, "an ogre 400"), (VILLAGERS[0], "an ogre, Body 20")])
def test_a_death_in_a_fight_names_the_foe_and_the_story_says_who_fell(player, one, foe):
    me = started(player.user, beyond(f"{{fight {foe}}}"), one)
    choose(me, "Step inside")
    fight_it_out(me)
    story = read(me, "solo_story")
    assert "ogre" in story.partition("Death came in a fight")[2].partition("after you chose")[0].lower()
    assert f"{one.name} has fallen." in story


def test_the_story_keeps_spells_potions_and_who_ran_and_drops_the_foes_saves(player):
    potion = tnt.Item("Restorative Potion", attribute="CON", power=3)
    me = fighting(
        player.user, "wall 10, CON MR 9000, Hedge Sorcerer", replace(TANK, items=(potion,), lost={"CON": 9})
    )
    order(me, "drink", item=heroes(me.seat)[0].purse.items.get().pk, character=heroes(me.seat)[0].pk)
    order(me, "on")
    while solo(me).stage == "fight":
        order(me, "flee")
    story = read(me, "solo_story")
    assert [it for it in ("Tank drinks", "Sorcerer casts", "Tank runs away.") if it not in story] == []
    assert "a save." not in story


@pytest.mark.parametrize(("party", "cue"), [(THREE, "{save DEX 5}"), (VILLAGERS, "{test Body average}")])
def test_one_press_rolls_for_all_of_ones_own_characters_and_for_no_others(player, friend, party, cue):
    me = started(player.user, beyond(cue), *party[:2], friends=[(friend.user, party[2])])
    choose(me, "Step inside")
    assert "Roll all" in read(me)
    assert me.post("solo_roll_all").status_code == 200
    assert (solo(me).stage, "Roll all" in read(me)) == ("roll", False)
    assert me.post("solo_roll_all").status_code == 422


def test_gold_is_shared_in_whole_coins(player):
    me = started(player.user, beyond("{loot 200.5 GP}"), *THREE)
    choose(me, "Step inside")
    assert sorted(each.purse.gold / GP for each in heroes(me.seat)) == [66.5, 67, 67]


def test_two_secret_ways_are_found_in_one_line(player):
    text = "# Two\n## A\n{search INT 1}\n- [[B]] {secret}\n- [[C]] {secret}\n## B\n## C"
    me = started(player.user, text, *THREE)
    choose(me, "Search")
    assert ("finds 2 secret ways." in read(me), "finds a secret way" in read(me)) == (True, False)
