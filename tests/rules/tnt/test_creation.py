import pytest

from rules.dice.rolls import GivenDice, SeededDice
from rules.errors import RuleError
from rules.tnt import (
    ATTRIBUTES,
    State,
    apply_race_roll,
    check_assignment,
    check_gear,
    new_hero,
    random_hero,
    read_character,
    roll_race,
    roll_scores,
    starting_gear,
    suggest_assignment,
    work_out,
    write_character,
)
from tests.rules.tnt.cast import BOOK, sheet

TENS = dict.fromkeys(ATTRIBUTES, 10)


def test_seven_scores_each_drop_their_lowest_die():
    assert [rolled.total for rolled in roll_scores(GivenDice([6, 1, 5, 4] + [2] * 24))] == [15] + [6] * 6


def test_an_assignment_uses_each_roll_once():
    rolls = [9, 18, 10, 10, 12, 14, 7]
    scores = suggest_assignment(rolls, BOOK.classes["Wizard"])
    check_assignment(rolls, scores)
    assert (scores["ESS"], scores["INT"]) == (18, 14)
    with pytest.raises(RuleError, match="exactly once: 18, 14, 12, 10, 10, 9, 7"):
        check_assignment(rolls, scores | {"CHA": 10})
    with pytest.raises(RuleError, match="one score to each"):
        check_assignment(rolls, {"STR": 18})


def test_the_race_roll_adds_the_high_die_and_takes_the_low_down_to_2():
    roll = roll_race(GivenDice([3, 5]))
    assert apply_race_roll(TENS, BOOK.races["Orc"], roll, "CON", "cha") == TENS | {"CON": 15, "CHA": 7}
    assert apply_race_roll(TENS | {"STR": 4}, BOOK.races["Halfling"], roll, "LUCK") == TENS | {
        "LUC": 15,
        "STR": 2,
    }
    assert apply_race_roll(TENS, BOOK.races["Human"], roll) == TENS


@pytest.mark.parametrize("raised", ["", "STR"])
def test_the_race_roll_goes_only_where_the_race_allows(raised):
    with pytest.raises(RuleError, match="DEX or INT"):
        apply_race_roll(TENS, BOOK.races["Elf"], roll_race(GivenDice([3, 5])), raised)


@pytest.mark.parametrize(
    ("choice", "dice", "armour", "load"),
    [("two-handed", 5, 6, 640), ("polearm", 6, 6, 680), ("shield", 3, 10, 710), ("two-weapons", 5, 6, 610)],
)
def test_starting_gear_is_ready_to_fight_in(choice, dice, armour, load):
    it = sheet(*starting_gear(choice, BOOK))
    assert (it.melee.dice.value, it.armour.value, it.load.value, it.warnings) == (dice, armour, load, ())


def test_a_starting_weapon_must_fit_the_choice():
    assert starting_gear("two-handed", BOOK, ["great axe"])[0].item == "Great Axe"
    with pytest.raises(RuleError, match="Pike does not fit"):
        starting_gear("two-handed", BOOK, ["Pike"])


def test_a_cleric_must_choose_a_god():
    with pytest.raises(RuleError, match="must choose a god"):
        new_hero(name="Tam", race="elf", character_class="cleric", attributes=TENS, items=(), book=BOOK)


def test_random_heroes_are_varied_playable_and_survive_a_file():
    heroes = [random_hero(SeededDice(seed), BOOK) for seed in range(150)]
    for who in heroes:
        it = work_out(who, BOOK)
        check_gear(who.items, BOOK)
        assert (it.state, it.warnings, who.gold) == (State.WELL, (), 100_00)
        assert bool(who.god) == (who.character_class in ("Cleric", "Paladin"))
    assert all(read_character(write_character(who).encode(), BOOK) == who for who in heroes[:20])
    assert {who.character_class for who in heroes} == set(BOOK.classes.names)
    assert {who.race for who in heroes} == set(BOOK.races.names)
    assert len({who.name for who in heroes}) > 100


def test_a_random_hero_keeps_what_was_asked_for():
    who = random_hero(SeededDice(1), BOOK, name="Åsa", race="dwarf", character_class="cleric")
    assert (who.name, who.race, who.character_class) == ("Åsa", "Dwarf", "Cleric")
    assert BOOK.gods[who.god].people == "Dwarves"
