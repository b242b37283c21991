from dataclasses import replace

import pytest

from rules.errors import RuleError
from rules.tnt import (
    EdgePick,
    Effect,
    Item,
    Modifier,
    State,
    Where,
    adds_for,
    check_gear,
    combat_rating,
    edges_at_level,
    heal,
    hurt,
    level_for_xp,
    read_character,
    work_out,
    write_character,
    xp_for_level,
    xp_to_next_level,
)
from tests.rules.tnt.cast import ALDRIC, BOOK, BORIN, SEFA, held, hero, idle, sheet, worn

WEIGHTLESS = {"dex_penalty": False}


@pytest.mark.parametrize(
    ("who", "numbers", "roll"),
    [
        (ALDRIC, [3, 950, 21, 10, 9, 0, 12, 20], "3d+15"),
        (BORIN, [1, 560, 20, 14, 12, 6, 8, 28], "6d+12"),
        (SEFA, [2, 405, 16, 17, 13, 14, 7, 34], "5d+13"),
    ],
)
def test_the_samples_work_out(who, numbers, roll):
    it = work_out(who, BOOK)
    found = (
        it.level,
        it.load,
        it.current("STR"),
        it.current("DEX"),
        it.melee_adds,
        it.missile_adds,
        it.armour,
        it.move,
    )
    assert [number.value for number in found] == numbers
    assert (str(it.melee), it.state, it.warnings) == (roll, State.WELL, ())


def test_the_weaker_amulet_is_listed_as_not_applying():
    assert idle(work_out(ALDRIC, BOOK).current("STR")) == {"Amulet of STR +1": "only the best amulet counts"}


def test_saving_three_times_and_taking_the_amulets_off_leaves_the_score():
    who = ALDRIC
    for _ in range(3):
        who = read_character(write_character(who).encode(), BOOK)
    items = tuple(replace(item, where=Where.PACK) if item.item == "Amulet" else item for item in who.items)
    assert work_out(replace(who, items=items), BOOK).current("STR").value == 19


def test_one_gold_piece_can_cost_a_point_of_dex():
    laden, lighter = (sheet(scores={"DEX": 14}, gold=gold) for gold in (240_00, 239_99))
    assert (laden.current("DEX").value, laden.next_dex_step) == (12, 360)
    assert (lighter.current("DEX").value, lighter.next_dex_step) == (13, 240)


def test_the_samples_have_a_combat_rating_of_123_and_the_fallen_do_not_count():
    party = [ALDRIC, BORIN, SEFA, hero(lost={"CON": 10})]
    assert combat_rating(work_out(who, BOOK) for who in party).value == 123


def test_adds_start_below_9_and_above_12():
    assert [adds_for(score) for score in (3, 8, 9, 12, 13, 30)] == [-6, -1, 0, 0, 1, 18]


@pytest.mark.parametrize(("level", "xp"), [(2, 300), (3, 900), (11, 16_500), (30, 130_500), (31, 139_500)])
def test_a_level_starts_at_its_xp(level, xp):
    assert (xp_for_level(level), level_for_xp(xp), level_for_xp(xp - 1)) == (xp, level, level - 1)
    assert xp_to_next_level(xp - 1) == 1


def test_an_edge_comes_at_every_third_level():
    assert [edges_at_level(level) for level in (2, 3, 5, 6)] == [0, 1, 1, 2]


@pytest.mark.parametrize(("dex", "loaded"), [(12, 3), (3, 3), (2, 2)])
def test_load_never_takes_dex_below_3_nor_raises_it(dex, loaded):
    it = sheet(scores={"DEX": dex}, gold=1200_00)
    assert (it.current("DEX").value, it.next_dex_step, it.move.value) == (loaded, None, 2 * loaded)


def test_too_heavy_a_load_stops_movement_even_without_the_dex_penalty():
    it = sheet(gold=1201_00, house=WEIGHTLESS)
    assert (it.current("DEX").value, it.move.value) == (12, 0)
    assert it.warnings == ("Carrying 1201 of at most 1200: too much to move.",)


def test_a_dropped_pack_weighs_nothing():
    it = work_out(replace(ALDRIC, pack_dropped=True), BOOK)
    assert (it.load.value, idle(it.load)) == (580, {"Adventurer's Kit": "the pack is dropped"})


@pytest.mark.parametrize(
    ("items", "roll"),
    [
        ([], "1d"),
        ([worn("Great Axe", plus=3)], "1d"),
        ([held("Long Sword")], "4d"),
        ([held("Long Sword"), held("Torch")], "3d"),
        ([held("Long Sword"), held("Viking Spike Shield")], "4d"),
        ([held("Viking Spike Shield")], "2d"),
        ([held("Dagger", plus=1), held("Mace", plus=2)], "5d+3"),
        ([held("Dagger", quantity=2, plus=1)], "4d+2"),
        ([held("Javelin"), held("Buckler", plus=2)], "3d"),
        ([held("Longbow", plus=2)], "1d"),
    ],
)
def test_the_melee_roll_follows_what_is_in_hand(items, roll):
    check_gear(items, BOOK)
    assert str(sheet(*items, house=WEIGHTLESS).melee) == roll


@pytest.mark.parametrize(
    ("items", "reason"),
    [
        ([held("Maul"), held("Buckler")], "not enough hands"),
        ([held("Longbow"), held("Dagger")], "not enough hands"),
        ([held("Dagger", quantity=3)], "not enough hands"),
        ([held("Dagger"), held("Staff")], "never paired"),
        ([held("Mace"), held("Rapier")], "off hand"),
        ([held("Buckler"), held("Kite Shield")], "one shield"),
        ([worn("Padded"), worn("Mail")], "one suit"),
        ([worn("Padded", quantity=2)], "one suit"),
        ([held("Mail")], "has to be worn"),
    ],
)
def test_gear_that_does_not_fit_is_refused_but_the_sheet_still_opens(items, reason):
    with pytest.raises(RuleError, match=reason):
        check_gear(items, BOOK)
    assert reason in sheet(*items).warnings[0]


def test_specialisation_counts_once_and_only_with_its_family():
    edges = tuple(
        EdgePick("Weapon Specialisation", rank, family)
        for rank, family in [(1, "swords"), (2, "knives"), (1, "unarmed")]
    )
    assert str(sheet(held("Rapier"), held("Knife"), edges=edges).melee) == "5d+10"
    assert str(sheet(held("Mace"), edges=edges).melee) == "3d"
    assert str(sheet(edges=edges).melee) == "1d+5"


def test_improved_dodge_needs_a_load_that_costs_no_dex():
    edges = (EdgePick("Improved Dodge", 2),)
    assert str(sheet(edges=edges, gold=119_00).melee) == "1d+10"
    assert idle(sheet(edges=edges, gold=120_00).melee.adds) == {
        "Improved Dodge (rank 2)": "the load costs DEX"
    }


def test_armour_adds_suit_shield_magic_and_edge():
    edges = (EdgePick("Armour Specialisation", 2, "Padded"), EdgePick("Armour Specialisation", 1, "Plate"))
    effects = (Effect("Magical Armour", (Modifier("armour", 7),)),)
    it = sheet(worn("Padded", plus=1), held("Buckler"), worn("Kite Shield"), edges=edges, effects=effects)
    assert it.armour.value == 4 + 1 + 3 + 10 + 7
    assert idle(it.armour) == {
        "Kite Shield": "not in hand",
        "Armour Specialisation (Plate)": "not wearing Plate",
    }


def test_a_slung_bow_gives_the_missile_roll_and_wants_arrows():
    bow = (held("Mace"), worn("Longbow", plus=1))
    it = sheet(*bow, scores={"DEX": 15, "LUC": 13}, edges=(EdgePick("Far Shot"), EdgePick("Far Throw")))
    assert (str(it.missile), it.missile.range.value) == ("3d+8", 400)
    assert it.warnings == ("No arrows at hand for the Longbow +1.",)
    assert sheet(*bow, Item("Quiver of 20 Arrows")).warnings == ()
    assert sheet().missile is None


def test_of_one_effect_twice_the_strongest_counts_and_different_ones_add():
    wraths = [Effect("Wrath", (Modifier("combat", amount),)) for amount in (5, 16, 16)]
    potions = [Effect("Potion", (Modifier("STR", 2),), stacks=True)] * 2
    assert str(sheet(effects=(*wraths, *potions)).melee) == "1d+20"


def test_injuries_reduce_adds_only_by_house_rule():
    it = sheet(lost={"CON": 3}, house={"injuries_reduce_adds": True})
    assert (str(it.melee), it.missile_adds.value) == ("1d-3", -3)
    assert str(sheet(lost={"CON": 3}).melee) == "1d"


@pytest.mark.parametrize("attribute", ["CON", "STR", "ESS"])
@pytest.mark.parametrize(
    ("lost", "state"), [(9, "well"), (10, "incapacitated"), (12, "dying"), (20, "dying")]
)
def test_any_low_attribute_brings_a_character_down(attribute, lost, state):
    assert sheet(lost={attribute: lost}).state == state


def test_spent_ess_can_be_harmless_and_only_the_gm_confirms_a_death():
    assert sheet(lost={"ESS": 12}, house={"spent_ess_is_harmless": True}).state == State.WELL
    assert sheet(lost={"CON": 12}, dead=True).state == State.DEAD


def test_harm_keeps_negative_values_and_healing_stops_at_the_score():
    wounded = hurt(hero(), 15)
    assert (work_out(wounded, BOOK).health.value, work_out(wounded, BOOK).full_health) == (-3, 12)
    assert heal(wounded, 99) == hero()
    assert hurt(hero(), 2, "luck").lost == {"LUC": 2}
    with pytest.raises(RuleError, match="negative"):
        hurt(hero(), -1)


def test_an_item_that_has_left_the_book_is_a_warning():
    assert sheet(held("Vorpal Spoon")).warnings == (
        "Vorpal Spoon is not in the rules, so it counts for nothing.",
    )
