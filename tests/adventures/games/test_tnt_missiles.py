from dataclasses import replace

import pytest

from characters.models import Item
from rules import tnt
from tests.adventures.delving import accepted, refusal
from tests.adventures.games.fighting import TANK, fighting, on_the_page, order, shown, told
from tests.adventures.narrator.playing import fight_it_out, hero

WALL = "wall 10, CON MR 9000"
SWORD, DAGGER = tnt.Item("Long Sword", tnt.Where.WIELDED), tnt.Item("Dagger", tnt.Where.WORN)
SLING = (tnt.Item("Sling", tnt.Where.PACK), tnt.Item("Sling Bullets", tnt.Where.PACK, quantity=5))


def armed(player, foes, *items):
    return fighting(player.user, foes, replace(TANK, items=items))


def button(me):
    return dict(shown(me).hands[0].choices).get("shoot")


def wielded(me):
    return [each.name for each in Item.objects.filter(purse=hero(me).purse_id, where="wielded")]


def test_a_sling_in_the_pack_is_offered_and_shot(player):
    me = armed(player, WALL, SWORD, DAGGER, *SLING)
    assert button(me) == "Shoot Sling"
    accepted(order(me, "shoot", character=hero(me).pk))
    assert "shoots 1 of" in told(me) and wielded(me) == ["Long Sword"]


@pytest.mark.slow
def test_a_spare_is_thrown_and_never_the_weapon_in_hand(player):
    me = armed(player, WALL, replace(DAGGER, where=tnt.Where.WIELDED), DAGGER)
    assert button(me) == "Throw Dagger"
    accepted(order(me, "shoot", character=hero(me).pk))
    assert button(me) is None
    assert "nothing spare" in refusal(order(me, "shoot", character=hero(me).pk))
    accepted(order(me, "ready"))
    assert wielded(me) == ["Dagger"]


@pytest.mark.slow
def test_a_weapon_thrown_from_the_hand_is_wielded_again_after_a_win(player):
    me = armed(player, "rat 1", SWORD)
    given = {"act": "shoot", "weapon": "Long Sword", "yards": 0, "size": "normal"}
    accepted(me.post("declare", on_the_page(me)["fight"], hero(me), **given))
    assert "throws 1 × Long Sword" in told(me)
    fight_it_out(me)
    assert wielded(me) == ["Long Sword"]


def test_the_round_says_who_shoots_and_from_where(player):
    me = armed(player, "4 Goblin Slinger, CON MR 500", SWORD)
    accepted(order(me, "fight"))
    assert [line for line in me.reads() if "shoot" in line] == [
        "Goblin Slinger 1 and Goblin Slinger 2 shoot.",
        "Goblin Slinger 3 and Goblin Slinger 4 shoot from behind the others, out of reach.",
    ]
