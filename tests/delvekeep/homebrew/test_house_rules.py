import pytest

from characters.harm.actions import hurt
from characters.models import Character, Item, Purse
from characters.pool.hands import Approach, skill_test_odds
from characters.pool.loaded import load_pool_character
from magic.crafting.actions import craft
from parties.shop.actions import sell
from rules import tnt
from rules.pool.skill_tests import Difficulty
from tests.cast import game_tables


def switch(gm, rule, value):
    assert gm.post("set_house_rule", rule=rule, value=value).status_code == 200


def test_everyone_reads_their_games_rules_and_only_a_gm_sets_them(group, pool_group):
    page, other = group.spectator.get("house_rules").text, pool_group.gm.get("house_rules").text
    assert "Selling price" in page and "Very Hard" not in page and "Turn o" not in page
    assert "Very Hard" in other and "Selling price" not in other and "Turn on" in other
    assert group.player.post("set_house_rule", rule="dex_penalty").status_code == 403
    assert group.gm.post("set_house_rule", rule="magic", value="on").status_code == 422


@pytest.mark.parametrize("value", ["", "101", "-1", "12,5", "half"])
def test_a_bad_figure_is_refused_with_its_bounds(gm, value):
    assert (
        "0 to 100"
        in gm.post("set_house_rule", rule="selling_percent", value=value).json()["errors"]["value"][0]
    )


def test_a_change_is_logged_and_undone_and_a_repeat_is_nothing(gm, player):
    before = game_tables()
    switch(gm, "selling_percent", 80)
    switch(gm, "selling_percent", 80)
    assert sum("“Selling price” is now 80%, not 50%" in line for line in player.reads()) == 1
    gm.undo()
    assert game_tables() == before


def test_load_stops_costing_dex(group, gm, borin):
    assert group.loaded(borin).view.dex_penalty > 0
    switch(gm, "dex_penalty", "")
    assert group.loaded(borin).view.dex_penalty == 0


def test_spent_ess_stops_incapacitating(group, gm, borin):
    gm.do(hurt, borin, borin.attributes["ESS"] - 1, "ESS")
    assert not group.loaded(borin).able
    switch(gm, "spent_ess_is_harmless", "on")
    assert group.loaded(borin).able


def test_monsters_begin_to_score_criticals(group, gm):
    orc = group.creature()
    assert not group.loaded(orc).view.criticals
    switch(gm, "monster_criticals", "on")
    assert group.loaded(orc).view.criticals


def test_a_new_selling_price_leaves_earlier_sales_alone(group, gm, player):
    seller = group.hero("borin", gold=0, items=(tnt.Item("Long Sword", quantity=2),))
    price = gm.seat.book.items["Long Sword"].cost
    player.do(sell, seller, Item.objects.get(), 1)
    history = player.reads()
    switch(gm, "selling_percent", 100)
    player.do(sell, seller, Item.objects.get(), 1)
    assert group.loaded(seller).hero.gold == price // 2 + price
    assert set(history) < set(player.reads())


def test_materials_cost_the_chosen_share(group, gm):
    smith = group.hero("borin", edges=(tnt.EdgePick("Smithing"),), xp=100_000)
    switch(gm, "materials_percent", 10)
    assert gm.do(craft, smith, tnt.Item("Dagger")).materials == gm.seat.book.items["Dagger"].cost // 10


@pytest.fixture
def wren(pool_group):
    def arrive(act):
        purse = Purse()
        purse.save()
        scores = {"Body": 4, "Intellect": 2, "Social": 1}
        Character(name="Wren", purse=purse, health="healthy", attributes=scores).save()
        act.say("character", "Wren arrives.")

    pool_group.gm.do(arrive)
    return Character.objects.get()


def test_four_dice_cannot_pass_very_hard_once_it_needs_five(pool_group, wren):
    def odds():
        return skill_test_odds(load_pool_character(gm.seat, wren), Approach("Body"), Difficulty.VERY_HARD)[0]

    gm = pool_group.gm
    assert odds().startswith("6.2% to pass")
    assert gm.post("set_house_rule", rule="very_hard", value=6).status_code == 422
    switch(gm, "very_hard", 5)
    assert odds().startswith("0% to pass")


def test_a_new_attribute_gives_its_points_once_and_waits_while_it_is_off(pool_group, wren):
    gm = pool_group.gm
    for value in ("on", "", "on"):
        switch(gm, "magic", value)
        wren = Character.objects.get()
        assert (wren.attributes["Magic"], wren.attribute_points) == (1, 1)
        assert ("Magic" in gm.seat.book.attributes) == bool(value)
