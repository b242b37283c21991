"""Unidentified and false items work as what they are, and players are not told what that is."""

import re
from dataclasses import replace

import pytest

from campaign.clock import advance
from characters.gear import actions as gear, gifts
from characters.harm import actions as harm, hazards
from characters.models import Effect, Item
from characters.saves import charms
from magic.casting import payment
from magic.items import disguises, enhancements, potions, stones
from parties.access import party, stash
from parties.shop import actions as shop
from parties.stash import actions as stash_actions
from rules import tnt
from rules.clock import DAY, HOUR
from tests.delvekeep.api.calling import Caller
from tests.magic.finds import give, owned, potion

BOOK = tnt.standard_book()
UNKNOWN = "Something unknown"
CURSED, HEALING = potion("Cursed", "STR", 2), potion("Restorative", "CON", 3)


@pytest.fixture
def ann(group):
    return group.hero("aldric", items=(), edges=(), lost={}, gold=100_00)


def hide(gm, who, truth, seems=None, where=""):
    gm.do(disguises.give_disguised, who, truth, seems)
    if where:
        gm.do(gear.place_item, who, Item.objects.latest("pk"), where)
    return Item.objects.latest("pk")


def logged(action):
    """For an action that leaves the log to its caller."""

    def run(act, *args):
        act.say("gear", str(result := action(act, *args)))
        return result

    return run


def counting(number):
    return [(line.source, line.amount) for line in number.lines if line.applied]


def sent_to(person, who):
    pages = [person.get(route, who) for route in ("sheet", "download_character")]
    pages.append(Caller(person).get(f"/characters/{who.pk}"))
    assert [page.status_code for page in pages] == [200] * 3
    return " ".join([*(page.text for page in pages), *person.reads()])


def amulet(power):
    return tnt.Item("Amulet", attribute="STR", power=power)


@pytest.mark.parametrize(("truth", "seems"), [(amulet(3), None), (amulet(1), amulet(5))])
def test_an_amulet_gives_what_it_really_does(group, gm, player, ann, truth, seems):
    worn = hide(gm, ann, truth, seems, "worn")
    assert counting(group.loaded(ann).view.current("STR")) == [("Score", 19), (UNKNOWN, truth.power)]
    assert truth.label not in sent_to(player, ann)
    gm.do(harm.hurt, ann, 19, "STR")
    gm.do(disguises.reveal, worn)
    assert counting(group.loaded(ann).view.current("STR"))[1:] == [(truth.label, truth.power), ("Lost", -19)]


def test_an_unidentified_amulet_that_comes_off_leaves_one(group, gm, player, ann):
    worn = hide(gm, ann, amulet(5), where="worn")
    gm.do(harm.hurt, ann, 20, "STR")
    assert tnt.read_character(player.get("download_character", ann).content, BOOK).lost == {"STR": 18}
    player.do(gear.place_item, ann, worn, "pack")
    assert group.loaded(ann).view.current("STR").value == 1


def test_arms_have_their_real_numbers(group, gm, player, ann):
    sword = hide(gm, ann, tnt.Item("Short Sword", plus=1), tnt.Item("Short Sword", plus=5), "wielded")
    hide(gm, ann, tnt.Item("Mail", plus=2), tnt.Item("Soft Leather"), "worn")
    now = group.loaded(ann)
    assert counting(now.view.melee.adds)[-1] == (UNKNOWN, 1)
    assert counting(now.view.armour) == [(UNKNOWN, 10), (UNKNOWN, 2)]
    assert hazards.protection(now, "magical").value == 2
    assert not re.search(r"Mail|Sword \+1", sent_to(player, ann))
    gm.do(disguises.reveal, sword)
    assert [each.plus for each in owned(ann, "Short Sword")] == [1]


def test_a_stick_that_is_a_sword_rolls_its_dice_and_a_sword_that_is_a_stick_does_not():
    stick, sword = tnt.Item("Stick", tnt.Where.WIELDED, loot=True), tnt.Item("Short Sword", tnt.Where.WIELDED)
    bare = tnt.Hero(
        name="Ann", race="Human", character_class="Warrior", attributes=dict.fromkeys(tnt.ATTRIBUTES, 9)
    )
    sheets = [
        tnt.work_out(replace(bare, items=(replace(seems, truths=(real,)),)), BOOK)
        for seems, real in ((stick, sword), (sword, stick))
    ]
    assert [counting(each.melee.dice) for each in sheets] == [[(UNKNOWN, 3)], [("Unarmed", 1)]]


def test_a_false_enhancement_gives_its_real_plus(group, gm, player, ann):
    sword = give(gm, ann, tnt.Item("Dagger", tnt.Where.WIELDED))
    rune = hide(gm, ann, *(tnt.Item("Weapon Enhancement", power=power) for power in (1, 4)))
    player.do(enhancements.enhance, ann, sword, rune)
    now = group.loaded(ann)
    assert (str(now.items[0]), counting(now.view.melee.adds)[-1]) == ("Dagger +4", (UNKNOWN, 1))


def test_charms_and_rings_are_spent_and_recharge_unnamed(group, gm, player, ann):
    hide(gm, ann, tnt.Item("Lucky Charm", power=2))
    ring = hide(gm, ann, tnt.Item("Essence Ring", power=4), where="worn")

    def left():
        return charms.rerolls_left(group.loaded(ann)), payment.stored_ess(group.loaded(ann))

    assert left() == (2, 4)
    assert player.do(logged(charms.spend_reroll), ann) == "Unidentified trinket"
    player.do(logged(payment.draw_ess), ann, 3)
    gm.do(advance, HOUR)
    assert left() == (1, 2)
    assert not re.search("Charm|Essence Ring|regains 1 ESS|Next point", sent_to(player, ann))
    tnt.read_character(player.get("download_character", ann).content, BOOK)
    gm.do(disguises.reveal, ring)
    assert left() == (1, 2)
    gm.do(advance, DAY)
    assert left() == (2, 4)


def test_a_stone_takes_as_many_as_it_really_can(gm, player, ann, borin, sefa):
    player.do(stones.set_destination, ann, hide(gm, ann, tnt.Item("Home Stone", power=1)), "Nurg")
    gm.do(stones.travel, ann, *owned(ann, "Unidentified stone"), [borin, sefa])
    seen = sent_to(player, ann)
    assert "Unidentified stone takes Aldric and Borin to Nurg. It leaves Sefa behind." in seen
    assert "home stone" not in seen.lower()
    tnt.read_character(player.get("download_character", ann).content, BOOK)


def test_a_stone_that_is_none_does_nothing(gm, player, ann):
    player.do(stones.set_destination, ann, hide(gm, ann, amulet(1), tnt.Item("Home Stone", power=1)), "Nurg")
    player.do(stones.travel, ann, *owned(ann, "Home Stone"))
    assert "nothing happens" in " ".join(player.reads())


@pytest.mark.parametrize(("truth", "name", "change"), [(CURSED, "STR", -1), (HEALING, "CON", 1)])
def test_a_potion_is_named_at_reveal_and_not_before(group, gm, player, ann, truth, name, change):
    gm.do(harm.hurt, ann, 9)
    before = group.loaded(ann).view.current(name).value
    player.do(potions.drink, ann, hide(gm, ann, truth))
    assert (group.loaded(ann).view.current(name).value - before) * change >= truth.power
    seen = sent_to(player, ann)
    assert UNKNOWN in seen
    assert not re.search(r"Cursed|Restorative|\b\d+d6\b", seen)
    assert player.post("reveal_potion", Effect.objects.get()).status_code == 403
    gm.post("reveal_potion", Effect.objects.get())
    assert truth.label in " ".join(player.reads())
    assert not Effect.objects.filter(secret=True)


def test_the_drinker_is_told_when_an_unknown_potion_wears_off(gm, player, ann):
    player.do(potions.drink, ann, hide(gm, ann, potion("Cursed", "STR", 20)))
    gm.do(advance, DAY)
    assert f"{ann}'s STR goes from 3 to 19 ({UNKNOWN} wears off)." in player.reads()
    assert "Cursed" not in " ".join(player.reads())


def test_an_unknown_curse_shows_only_what_it_takes(group, gm, player, ann):
    player.do(potions.drink, ann, hide(gm, ann, potion("Cursed", "STR", 20)))
    assert counting(group.loaded(ann).view.current("STR")) == [("Score", 19), (UNKNOWN, -16)]


def test_revealing_a_bottle_names_what_its_like_did(group, gm, player, ann):
    bottles = hide(gm, ann, replace(CURSED, quantity=2))
    player.do(potions.drink, ann, bottles)
    gm.do(disguises.reveal, bottles)
    assert "Cursed Potion" in dict(counting(group.loaded(ann).view.current("STR")))


def test_different_things_never_stack(gm, player, ann, borin):
    for truth in (CURSED, HEALING, CURSED):
        hide(gm, ann, truth)
    expected = [(CURSED.label, 2), (HEALING.label, 1)]
    assert [(each.really, each.quantity) for each in owned(ann, "Unidentified potion")] == expected
    for bottle in owned(ann, "Unidentified potion"):
        player.do(gifts.give_item, ann, bottle, bottle.quantity, borin)
    for bottle in owned(borin, "Unidentified potion"):
        player.do(
            lambda act, it: stash_actions.deposit_item(act, party(act.seat, 1), it, it.quantity), bottle
        )
    assert [(each.really, each.quantity) for each in stash(party(gm.seat, 1))] == expected
    hide(gm, ann, tnt.Item("Dagger", plus=3))
    player.do(shop.buy, ann, tnt.Item("Dagger"))
    assert [each.really for each in owned(ann, "Dagger")] == ["Dagger +3", ""]


def test_a_mixed_stack_from_the_first_release_works_and_comes_apart(group, gm, player, ann):
    def store(act, who):
        truth = [Item.columns_of(tnt.Item("Lucky Charm", power=power)) for power in (2, 3)]
        Item(purse=who.purse, name="Lucky Charm", power=1, quantity=3, truth=truth).save()

    gm.do(logged(store), ann)
    assert charms.rerolls_left(group.loaded(ann)) == 6
    player.do(logged(charms.spend_reroll), ann)
    assert charms.rerolls_left(group.loaded(ann)) == 5
    assert [each.quantity for each in owned(ann, "Lucky Charm")] == [1, 1, 1]
