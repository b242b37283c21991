"""Damage and spending outlast a bonus, though its ending leaves 1."""

import pytest

from characters.gear.actions import place_item
from characters.harm.actions import heal, hurt
from characters.models import Item
from rules import tnt

SCORES = dict.fromkeys(tnt.ATTRIBUTES, 12)


@pytest.fixture(params=["CON", "ESS"])
def wearer(request, group, gm):
    """Has lost 13 of 12 + 5. Gives the attribute after the amulet is moved."""
    name = request.param
    amulet = tnt.Item("Amulet", tnt.Where.WORN, attribute=name, power=5)
    hero = group.hero("borin", attributes=SCORES, items=(amulet,))
    gm.do(hurt, hero, 13, name)

    def move(where, healed=0):
        gm.do(heal, hero, healed, name)
        gm.do(place_item, hero, Item.objects.get(), where)
        return group.loaded(hero).view.current(name).value

    return move


def test_taking_an_amulet_off_and_putting_it_on_again_heals_nothing(wearer):
    assert [wearer(where) for where in ("pack", "worn") * 2] == [1, 4, 1, 4]


def test_what_is_healed_meanwhile_counts_once(wearer):
    assert (wearer("pack"), wearer("worn", healed=3)) == (1, 7)


def test_nothing_is_owed_once_the_wound_has_healed(wearer):
    assert (wearer("pack"), wearer("worn", healed=11)) == (1, 17)
