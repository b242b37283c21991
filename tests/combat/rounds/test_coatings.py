"""Poison is on a weapon, and goes where the weapon goes."""

import pytest

from characters.gear.actions import place_item, throw_away
from characters.harm.poison import coat_weapon
from characters.models import Effect, Item
from combat.fights.actions import start_fight
from combat.fights.endings import end_fight
from combat.models import Fight
from rules import tnt
from tests.combat.field import apply, fights, owned, rolls, row, says
from tests.combat.scene import places

WIELDED, WORN = tnt.Where.WIELDED, tnt.Where.WORN


def item(name):
    return Item.objects.filter(name=name).first()


def coated(group, *arms, weapon=None):
    hero = group.hero("borin", items=(*arms, tnt.Item("Poison 1d")))
    group.player.do(coat_weapon, hero, item("Poison 1d"), "CON", item(weapon).pk if weapon else 0)
    return hero


def poisons(gm, hero, **declared):
    """Whether a round that is won so poisons the foe."""
    gm.do(start_fight, [hero], "Troll 10/500")
    says(gm, "Borin", **declared)
    fights(gm, Borin=10, Troll=0)
    return Effect.objects.filter(kind="poisoned").exists()


@pytest.mark.parametrize(
    ("change", "poisoned"),
    [
        (lambda player, hero: None, True),
        (lambda player, hero: player.do(throw_away, hero, item("Dagger"), 1), False),
        (lambda player, hero: player.do(place_item, hero, item("Dagger"), "worn"), False),
    ],
    ids=["kept", "thrown away", "sheathed"],
)
def test_only_the_coated_weapon_poisons(group, gm, player, change, poisoned):
    hero = coated(group, tnt.Item("Dagger", WIELDED))
    change(player, hero)
    assert poisons(gm, hero) == poisoned


@pytest.mark.parametrize(("declared", "poisoned"), [({"act": "shoot"}, True), ({"act": "fight"}, False)])
def test_a_coated_arrow_has_to_be_shot(group, gm, declared, poisoned):
    hero = coated(group, tnt.Item("Shortbow", WIELDED), tnt.Item("Arrows", WORN, 5))
    assert poisons(gm, hero, **declared) == poisoned
    assert Effect.objects.filter(kind="coating").exists() != poisoned


def test_the_coated_one_of_several_daggers_is_thrown_first_and_comes_back_clean(group, gm):
    hero = coated(group, tnt.Item("Maul", WIELDED), tnt.Item("Dagger", WORN, 3), weapon="Dagger")
    assert poisons(gm, hero, act="shoot", weapon="Dagger")
    gm.do(end_fight, Fight.objects.get(), "won")
    assert (owned("Borin", "Dagger"), Item.objects.exclude(mark=None).count()) == (3, 0)


def test_the_panel_asks_which_weapon(group, player):
    hero = group.hero(
        "borin", items=(tnt.Item("Maul", WIELDED), tnt.Item("Dagger", WORN), tnt.Item("Poison 1d"))
    )
    player.post("coat_weapon", hero, dose=item("Poison 1d").pk, attribute="CON", weapon=item("Dagger").pk)
    assert Effect.objects.get().name == "Coated Dagger (1d CON)"


def test_the_rolled_board_says_whom_the_poison_goes_into_though_another_grapples_them(group, gm, player):
    hero = coated(group, tnt.Item("Dagger", WIELDED))
    gm.do(start_fight, [hero, group.hero("sefa", items=())], "2 orcs 20/200")
    says(gm, "Sefa", act="grapple", targets=[row("Orc 2").pk])
    says(gm, "Borin", poison_target=row("Orc 2").pk)
    rolls(gm, Borin=90)
    assert places(player)["Borin"].numbers.notes == ["also poisons Orc 2"]
    apply(gm)
    assert Effect.objects.get(kind="poisoned").character.name == "Orc 2"


@pytest.mark.parametrize(("weapon", "promised"), [("Dagger", True), ("Great Axe", False)])
def test_the_board_promises_poison_only_on_the_weapon_in_use(group, gm, player, weapon, promised):
    hero = coated(group, tnt.Item("Great Axe", WIELDED), tnt.Item("Dagger", WORN), weapon="Dagger")
    gm.do(start_fight, [hero], "2 orcs 20")
    says(gm, "Borin", act="shoot", weapon=weapon, poison_target=row("Orc 2").pk)
    assert ("with poison for Orc 2" in player.reads()[-1]) == promised
    rolls(gm, Borin=90)
    assert ("with poison for Orc 2" in places(player)["Borin"].numbers.doing) == promised
