"""Sets of gear, the badges on a sheet, and what a dropped pack puts out of reach."""

import pytest

from campaign.engine.refusal import Refusal
from characters.gear import actions as gear, gifts
from characters.gear.item_list import places
from magic.items.disguises import give_disguised
from parties.access import party, stash
from parties.shop import actions as shop
from parties.stash import actions as stash_actions
from rules import tnt
from rules.homebrew.amendments import Amendment, amend
from rules.tnt.sets import counted
from tests.magic.finds import owned

PITONS = tnt.Item("Iron Pitons")


@pytest.mark.parametrize(
    ("count", "expected", "weight"),
    [(4, "Iron Piton × 4", 20), (6, "Iron Pitons", 30), (12, "Iron Pitons × 2", 60)],
)
def test_a_count_of_pitons_is_of_pitons_and_not_of_sets(count, expected, weight):
    item = counted(PITONS, count)
    assert (item.counted, tnt.item_weight(item, tnt.ware_of(item, tnt.standard_book()))) == (expected, weight)
    assert counted(tnt.Item("Torch"), count).quantity == count


def test_using_one_of_six_pitons_leaves_five(group, player):
    hero = group.hero("aldric", items=(PITONS,), gold=0)
    player.post("use_item", *owned(hero, "Iron Pitons"))
    now = group.loaded(hero)
    assert ([item.counted for item in now.hero.items], now.sheet.load.value) == (["Iron Piton × 5"], 25)
    assert "(5 left)" in " ".join(player.reads())


def test_all_that_are_at_hand_are_counted_as_left(group, player):
    stored = tnt.Item("Iron Pitons", tnt.Where.STORED)
    hero = group.hero("aldric", items=(tnt.Item("Iron Pitons", quantity=2), stored))
    player.post("use_item", next(each for each in owned(hero, "Iron Pitons") if each.quantity == 2))
    assert "uses up one Iron Piton (11 left)" in " ".join(player.reads())


@pytest.mark.parametrize(
    ("typed", "promised", "added"),
    [
        ("4", "Iron Piton × 4", "Iron Piton × 4"),
        ("", "6 Iron Pitons, as a set of 6", "Iron Pitons"),
        ("12", "12 Iron Pitons, as 2 sets of 6", "Iron Pitons × 2"),
    ],
)
def test_added_gear_and_loot_count_pitons_and_say_so(group, gm, typed, promised, added):
    hero, fields = group.hero("aldric", items=()), {"ware": "Iron Pitons", "quantity": typed}
    for route, whose in (("add_loot", hero), ("drop_loot", 1)):
        assert f"Adds {promised}." in gm.get(route, whose, preview=1, **fields).text
        gm.post(route, whose, **fields)
    rows = [*group.loaded(hero).items, *stash(party(gm.seat, 1))]
    assert [row.value.counted for row in rows] == [added, added]


def test_a_piton_of_the_gms_own_takes_the_place_of_the_listed_one():
    own = tnt.Gear(name="Spike", aliases=("iron piton",), description="", weight=7)
    book = amend(tnt.standard_book(), [Amendment("items", own.name, own, False)])
    assert book.items["Iron Piton"] is own


def test_a_staff_is_badged_with_the_dice_that_it_rolls(group):
    staff, shield = (tnt.Item(name, tnt.Where.WIELDED) for name in ("Staff", "Round Shield"))
    for items, dice in (((staff,), 4), ((staff, shield), 3)):
        now = group.loaded(group.hero("aldric", items=items))
        assert (places(now)[0].items[0].badge, now.sheet.melee.dice.value) == (f"{dice}d", dice)


def test_nothing_goes_into_or_out_of_a_dropped_pack(group, gm, player, sefa):
    hero = group.hero("aldric", pack_dropped=True, items=(tnt.Item("Wax"),))
    gm.post("drop_unidentified", 1, ware="Dagger", **{"seems-ware": "-"})
    wax, ours = owned(hero, "Wax")[0], party(gm.seat, 1)
    for action, *args in (
        (stash_actions.deposit_item, ours, wax, 1),
        (stash_actions.take_item, ours, hero, *stash(ours)),
        (shop.sell, hero, wax, 1),
        (shop.buy, hero, tnt.Item("Wax")),
        (gifts.give_item, hero, wax, 1, sefa),
        (gear.use_up, hero, wax),
    ):
        with pytest.raises(Refusal, match="pack is dropped"):
            player.do(action, *args)


def test_the_shop_says_that_it_pays_nothing_for_an_unidentified_ring(gm, player, aldric):
    gm.do(give_disguised, aldric, tnt.Item("Essence Ring", power=4))
    page = player.get("sell", *owned(aldric, "Unidentified ring")).text
    assert "pays nothing" in page
    assert "full worth" not in page
