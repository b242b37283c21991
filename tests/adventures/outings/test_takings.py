import pytest

from adventures.narrator.solos import heroes
from adventures.narrator.starting import begin
from adventures.outings.setting_out import come_along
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
    assert "Not applied: Aldric parted with 50 GP more" in entry(gm)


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
    come_along(friend.user, gm.campaign.pk, outing_of(away).pk, [sefa.pk])
    away.do(begin)
    giver, taker = heroes(away.seat)
    away.do(gifts.give_item, giver, Item.objects.get(purse=giver.purse_id, name="Crown"), 1, taker)
    away.do(gifts.give_gold, giver, 100_00, taker)
    if sold:
        take(gm, aldric, "Crown")
        set_gold(gm, aldric, 40_00)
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
