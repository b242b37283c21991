from dataclasses import replace

import pytest

from campaign.clock import advance
from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from magic.items.disguises import give_disguised
from magic.models import CraftingJob
from rules import tnt
from rules.clock import DAY
from rules.tnt import crafting
from tests.cast import game_tables, sample

GP = 100
BOOK = tnt.standard_book()
RING = {"ware": "Essence Ring", "power": 3}


def wizard(group, level=15, gold=500):
    return group.hero("sefa", character_class="Wizard", xp=tnt.xp_for_level(level), gold=gold * GP)


def owned(group, who):
    return [item.counted for item in group.loaded(who).hero.items]


def test_an_item_worth_200_gp_takes_level_15_and_15_days(group, gm, player):
    maker = wizard(group)
    assert "Level 15 and 15 days" in player.get("craft", maker, preview=1, **RING).text
    player.post("craft", maker, **RING)
    assert group.loaded(maker).hero.gold == 400 * GP
    gm.do(advance, 15 * DAY - 1)
    assert "Essence Ring (3 ESS)" not in owned(group, maker)
    gm.do(advance, 1)
    assert "Essence Ring (3 ESS)" in owned(group, maker)


@pytest.mark.parametrize(("price", "level"), [(0, 1), (50, 1), (100_00, 10), (100_01, 11), (500_00, 23)])
def test_the_square_root_rounds_up(price, level):
    assert crafting.level_for(price) == level


@pytest.mark.parametrize(
    ("calling", "edge", "trades"),
    [
        ("Wizard", "", {crafting.ENCHANTING, crafting.POTIONS}),
        ("Cleric", "", {crafting.ENCHANTING, crafting.POTIONS}),
        ("Ranger", "", {crafting.POISONS}),
        ("Paladin", "", set()),
        ("Rogue", "Enchanting", {crafting.ENCHANTING}),
        ("Rogue", "Brew Potions", {crafting.POTIONS}),
        ("Rogue", "Brew Poison", {crafting.POISONS}),
        ("Rogue", "Smithing", {crafting.SMITHING}),
    ],
)
def test_classes_and_edges_open_their_trades(calling, edge, trades):
    hero = replace(sample("sefa"), character_class=calling, edges=(tnt.EdgePick(edge),) if edge else ())
    assert {each.trade for each in crafting.recipes(hero, BOOK)} == trades


@pytest.mark.parametrize(
    ("level", "gold", "job", "reason"),
    [
        (14, 500, RING, "takes level 15"),
        (15, 99, RING, "too little"),
        (15, 500, {"ware": "Dagger"}, "the Smithing Edge"),
    ],
)
def test_a_job_out_of_reach_is_refused_and_nothing_is_spent(group, player, level, gold, job, reason):
    maker = wizard(group, level, gold)
    before = game_tables()
    assert reason in str(player.post("craft", maker, **job).json()["errors"]["ware"])
    assert game_tables() == before


def test_there_is_one_job_at_a_time_and_only_its_player_abandons_it(group, player):
    maker = wizard(group)
    player.post("craft", maker, **RING)
    assert "one job at a time" in player.post("craft", maker, **RING).text
    assert group.friend.post("abandon_crafting", CraftingJob.objects.get()).status_code == 403
    player.post("abandon_crafting", CraftingJob.objects.get())
    assert player.post("craft", maker, **RING).status_code == 200
    assert group.loaded(maker).hero.gold == 300 * GP


def test_the_gm_passes_time_to_the_end_and_the_news_waits_at_home(group, gm, player):
    player.post("craft", wizard(group), **RING)
    job = CraftingJob.objects.get()
    assert player.post("pass_crafting", job).status_code == 403
    gm.post("pass_crafting", job)
    assert gm.seat.now == job.due
    assert "has finished" in player.get("campaign").text
    assert "has finished" not in group.friend.get("campaign").text
    player.post("dismiss_crafting", job)
    assert "has finished" not in player.get("campaign").text


@pytest.mark.parametrize(("dies", "mail"), [(False, "Cut-down Mail +3"), (True, "Cut-down Mail +2")])
def test_an_enhanced_suit_comes_back_better_unless_its_maker_dies(group, gm, player, dies, mail):
    maker = wizard(group)
    suit = group.loaded(maker).items[-1]
    assert "above 2" in player.post("craft_enhancement", maker, item=suit.pk, plus=2).text
    player.post("craft_enhancement", maker, item=suit.pk, plus=3)
    assert owned(group, maker) == ["Short Sword", "Dagger"]
    if dies:
        gm.do(hurt, maker, 400)
        gm.do(confirm_death, maker)
    gm.do(advance, 15 * DAY)
    assert owned(group, maker) == ["Short Sword", "Dagger", mail]


@pytest.mark.parametrize(("hidden", "real"), [(1, "Dagger +2"), (5, "Dagger +5")])
def test_enhancing_an_unidentified_weapon_keeps_its_secret(group, gm, player, hidden, real):
    maker = wizard(group)
    gm.do(give_disguised, maker, tnt.Item("Dagger", plus=hidden))
    player.post("craft_enhancement", maker, item=group.loaded(maker).items[-1].pk, plus=2)
    gm.do(advance, 10 * DAY)
    dagger = group.loaded(maker).items[-1]
    assert (str(dagger), [str(each) for each in dagger.realities]) == ("Dagger +2", [real])


def test_the_tab_shows_what_can_be_made_now_and_what_comes_next(group, player):
    ranger = group.hero("sefa", xp=tnt.xp_for_level(4))
    now, later = player.get("sheet_crafting", ranger).text.split("What the next levels bring")
    assert ("Poison 1d" in now, "Poison 2d" in now, "Poison 2d" in later) == (True, False, True)
