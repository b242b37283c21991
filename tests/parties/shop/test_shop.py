import pytest

from rules.tnt import Item
from tests.characters.gear.test_gear import owned, row
from tests.editing import save


@pytest.fixture
def borin(group):
    return group.hero("borin", items=(), gold=500_00)


def test_one_gold_piece_buys_three_torches_and_leaves_seven_tenths(group):
    who = group.hero("borin", items=(), gold=1_00)
    group.player.post("buy", who, ware="Torch", quantity=3)
    assert (owned(group, who), group.loaded(who).hero.gold) == ({("Torch × 3", "pack")}, 70)
    for quantity in ("8", "-1", "many", "9" * 30):
        assert "quantity" in group.player.post("buy", who, ware="Torch", quantity=quantity).json()["errors"]


def test_one_purchase_sent_twice_is_one_purchase(group, borin):
    for _ in range(2):
        group.player.post("buy", borin, ware="Dagger", key="once")
    assert (owned(group, borin), group.loaded(borin).hero.gold) == ({("Dagger", "pack")}, 480_00)
    assert sum("buys Dagger" in line for line in group.player.reads()) == 1


def test_the_list_is_searched_and_shows_what_a_ware_would_do(group, borin):
    page = group.player.get("shop", q="mail").text
    assert "Armour 0 → 10" in page
    assert "Longbow" not in page
    preview = group.player.get("buy", borin, preview=1, ware="Mail", cut_down="on", where="worn").text
    assert "100 GP, leaving 400 GP" in preview
    assert "Armour 0 → 5" in preview


def test_the_gm_sets_stock_and_prices_and_closes_the_shop(group, borin):
    version = group.gm.get("shop_listing", ware="Arrows").context["panel"].form.initial["version"]
    group.gm.post("shop_listing", ware="Arrows", price="8", stock="1", version=version)
    assert "now 8 GP" in group.player.post("buy", borin, ware="Arrows", quoted=5_00).text
    group.player.post("buy", borin, ware="Arrows")
    assert "sold out" in group.player.post("buy", borin, ware="Arrows").text
    save(group.gm, "shop_prices", percent="200")
    group.player.post("buy", borin, ware="Dagger")
    assert group.loaded(borin).hero.gold == 452_00
    assert group.player.post("open_shop").status_code == 403
    group.gm.post("open_shop")
    assert "closed" in group.player.post("buy", borin, ware="Torch").text


def test_gear_sells_for_half_and_loot_for_its_worth(group):
    who = group.hero("borin", items=(Item("Dagger", quantity=3), Item("Opal", loot=True, worth=7_00)), gold=0)
    group.player.post("sell", row(group, who, "Dagger"), quantity=2)
    group.player.post("sell", row(group, who, "Opal"))
    assert (owned(group, who), group.loaded(who).hero.gold) == ({("Dagger", "pack")}, 27_00)


def test_one_characters_shopping_does_not_block_undoing_anothers(group, borin):
    sefa = group.hero("sefa", group.friend, gold=50_00)
    save(group.gm, "shop_prices", percent="90")
    group.player.post("buy", borin, ware="Torch")
    bought = group.player.last_event()
    assert group.friend.post("buy", sefa, ware="Torch").status_code == 200
    group.player.undo(bought)
    assert (owned(group, borin), group.loaded(borin).hero.gold) == (set(), 500_00)
