"""Dice for gold, coins and numbers of things."""

import pytest

from campaign.log import entries as log
from characters.gear.item_forms import LOOT
from characters.models import Item
from parties import access


def purse(person):
    return access.party(person.seat, 1).gold


@pytest.mark.parametrize("typed", ["2d6x10", "2d6 × 10 gp", "２d６＊１０ gold pieces", "(2 d6)*10GP"])
def test_gold_is_rolled_and_explained(gm, player, typed):
    gm.post("drop_loot", 1, ware=LOOT, gold=typed, faces="3 4")
    found, rolled = log.page(player.seat).entries[-1].lines
    assert purse(gm) == 7000 and "70 GP" in found["text"]
    assert rolled["total"] == 70 and rolled["working"][0] == "2d6: 7"


def test_the_number_and_worth_of_things_are_rolled(gm):
    gm.post("drop_loot", 1, ware=LOOT, name="Opal", quantity="1d4+1", worth="d6x5", faces="2 6")
    assert Item.objects.values_list("quantity", "worth").get(name="Opal") == (3, 3000)


def test_dice_in_a_hidden_field_are_not_thrown(gm):
    assert gm.post("drop_loot", 1, ware="Dagger", worth="d6").status_code == 200
    assert not gm.last_event().rolled


def test_dice_that_give_nothing_drop_nothing(gm):
    gm.post("drop_loot", 1, ware=LOOT, name="Opal", quantity="1d4-1", gold="d6/2", faces="1 1")
    assert gm.reads()[-2:] == ["Gold: 1d6/2", "How many: 1d4-1"]
    assert not purse(gm) and not Item.objects.filter(name="Opal").exists()


def test_each_coin_of_the_dice_pool_game_has_its_own_roll(pool_group):
    pool_group.gm.post("drop_loot", 1, gold="2 gold, 1d6x10 silver and d4c", faces="3 2")
    assert purse(pool_group.gm) == 502


def test_a_bad_amount_of_loot_is_refused_with_its_cause(gm):
    causes = {
        "2d6 silver": "no coin called",
        "2d6 gp x 10": "names no coin",
        "2d6 each": "not part of an amount",
        "5 gp - d6 gp": "never comes",
        "d6/0": "by zero",
    }
    for typed, cause in causes.items():
        assert cause in gm.post("drop_loot", 1, ware=LOOT, gold=typed).json()["errors"]["gold"][0]
