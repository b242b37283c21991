import pytest

from adventures.narrator.solos import heroes, the_delve
from adventures.narrator.starting import begin
from adventures.play import treasure
from characters.gear import gifts, goods
from characters.gear.actions import open_kit
from characters.models import Effect, Item
from tests.adventures.narrator import playing
from tests.adventures.outings.going import (
    entry,
    finish,
    give,
    go,
    has,
    joined,
    meanwhile,
    now,
    offered,
    outing_of,
    set_gold,
    take,
)


def test_gold_that_was_spent_in_both_places_never_goes_below_nothing(group, gm, player, aldric):
    away = go(player, offered(group), aldric)
    set_gold(away, playing.hero(away), 20_00)
    set_gold(gm, aldric, 30_00)
    finish(away)
    assert now(aldric).purse.gold == 0
    assert "spent 80 GP on the outing, but had only 30 GP at home. Aldric cannot make good 50 GP" in entry(gm)


@pytest.mark.parametrize(("at_home", "there", "left"), [(3, 0, 0), (0, 2, 1), (1, 1, 1), (2, 2, 0)])
def test_what_is_used_in_either_place_is_gone(group, gm, player, aldric, at_home, there, left):
    give(gm, aldric, "Truffle", loot=True, quantity=3)
    away = go(player, offered(group), aldric)
    for person, who, count in ((gm, aldric, at_home), (away, playing.hero(away), there)):
        if count:
            take(person, who, "Truffle", count)
    finish(away)
    assert has(aldric, "Truffle") == left
    assert ("Not applied" in entry(gm)) == (at_home + there > 3)


@pytest.mark.parametrize("sold", [False, True])
def test_a_gift_to_a_friend_comes_home_unless_it_was_gone_from_home(group, gm, player, friend, aldric, sold):
    sefa = group.hero("sefa", player=friend, gold=0)
    give(gm, aldric, "Crown", loot=True)
    away = go(player, offered(group), aldric, gather=True)
    other = joined(away, friend, sefa)
    away.do(begin)
    giver, taker = heroes(away.seat)
    away.do(gifts.give_item, giver, Item.objects.get(purse=giver.purse_id, name="Crown"), 1, taker)
    away.do(gifts.give_gold, giver, 100_00, taker)
    if sold:
        take(gm, aldric, "Crown")
        set_gold(gm, aldric, 40_00)
    playing.choose(other, "Go in")
    finish(away)
    assert (has(aldric, "Crown"), now(aldric).purse.gold) == (0, 0)
    assert (has(sefa, "Crown"), now(sefa).purse.gold) == ((0, 40_00) if sold else (1, 100_00))


def test_a_kit_that_is_unpacked_in_both_places_is_unpacked_once(group, gm, player, aldric):
    away = go(player, offered(group), aldric)
    for person, who in ((gm, aldric), (away, playing.hero(away))):
        meanwhile(person, open_kit, who, Item.objects.filter(purse=who.purse_id, name="Adventurer's Kit")[0])
    owned = list(Item.objects.filter(purse=aldric.purse_id).values_list("name", "quantity"))
    finish(away)
    assert list(Item.objects.filter(purse=aldric.purse_id).values_list("name", "quantity")) == owned


@pytest.mark.parametrize("sold", [False, True])
def test_identifying_a_thing_does_not_bring_back_one_that_was_sold(group, gm, player, aldric, sold):
    give(gm, aldric, "Kite Shield", truth=[{"name": "Kite Shield", "plus": 2}])
    away = go(player, offered(group), aldric)
    take(away, playing.hero(away), "Kite Shield")
    give(away, playing.hero(away), "Kite Shield", plus=2)
    if sold:
        take(gm, aldric, "Kite Shield")
    finish(away)
    shields = Item.objects.filter(purse=aldric.purse_id, name="Kite Shield")
    assert list(shields.values_list("plus", "truth")) == ([] if sold else [(2, [])])


def test_a_find_stays_unidentified_and_a_conjured_thing_stays_behind(group, gm, player, aldric):
    def conjure(act, who):
        made = goods.marked(goods.add_item(Item(purse=who.purse, name="Crown", loot=True)))
        Effect(character=who, name="Create", part="create", source=made.mark, started=0).save()

    away = go(player, offered(group), aldric)
    give(away, playing.hero(away), "Kite Shield", truth=[{"name": "Kite Shield", "plus": 2}])
    meanwhile(away, conjure, playing.hero(away))
    finish(away)
    assert Item.objects.get(purse=aldric.purse_id, name="Kite Shield").truth[0]["plus"] == 2
    assert "+2" not in entry(gm)
    assert not has(aldric, "Crown")


@pytest.mark.parametrize(
    ("loot", "at_home", "gold", "kept"),
    [
        ("50 GP, a Ruby worth 30 GP", 0, 30_00, 1),
        ("5 GP, a Ruby worth 15 GP", 0, 0, 0),
        ("a Ruby worth 500 GP", 90_00, 70_00, 1),
        ("a Ruby worth 500 GP", 0, 0, 0),
    ],
)
def test_a_thing_lost_twice_is_set_against_gold_then_finds(
    group, gm, player, aldric, loot, at_home, gold, kept
):
    give(gm, aldric, "Idol", loot=True, worth=20_00)
    away = go(player, offered(group, f"{{lose Idol}} {{loot {loot}}}"), aldric)
    take(gm, aldric, "Idol")
    set_gold(gm, aldric, at_home)
    finish(away)
    assert (now(aldric).purse.gold, has(aldric, "Ruby")) == (gold, kept)
    assert "cannot make good Idol, worth 20 GP" in entry(gm)
    assert "Aldric loses Idol" in gm.get("outing", outing_of(away)).text


def test_gold_spent_twice_buys_nothing(group, gm, player, aldric):
    away = go(player, offered(group, "{lose 100 GP} {loot a Ruby worth 30 GP}"), aldric)
    set_gold(gm, aldric, 0)
    finish(away)
    assert not has(aldric, "Ruby")
    assert "they do not bring home Ruby" in entry(gm)


@pytest.mark.parametrize("dropped", [0, 15_00])
def test_a_friend_goes_without_only_what_the_short_one_handed_on(group, gm, player, friend, aldric, dropped):
    sefa = group.hero("sefa", player=friend, gold=0)
    give(gm, aldric, "Crown", loot=True)
    away = go(player, offered(group, "{loot 40 GP}"), aldric, gather=True)
    other = joined(away, friend, sefa)
    away.do(begin)
    short, taker = heroes(away.seat)
    if dropped:
        away.do(lambda act, it: treasure.put_down(act, the_delve(act.seat), it, dropped, None, 1), short)
        other.do(lambda act, it: treasure.take(act, the_delve(act.seat), it), taker)
    for person, who in ((away, short), (gm, aldric)):
        set_gold(person, who, 0)
        take(person, who, "Crown")
    give(other, taker, "Crown", loot=True)
    playing.choose(other, "Go in")
    finish(away)
    assert (now(sefa).purse.gold, has(sefa, "Crown")) == (20_00, 1)
