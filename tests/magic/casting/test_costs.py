from dataclasses import replace

import pytest

from rules import RuleError, tnt
from rules.explain import Line
from rules.tnt.powers.casting import MAX_STRENGTH, cost_of, costs, shares
from tests.cast import sample

BOOK = tnt.standard_book()
GOOD = (
    "Blessing, Healing, Purification, Rebuke, Exorcism, Holy Shield, Wrath, Sanctify, Rites, Inspiration, "
    "Resurrection, Word of Command, Oath"
)
EVIL = (
    "Curse, Harming, Animate Undead, Black Sacrament, Corruption, Unholy Shield, Unholy Fury, Desecrate, "
    "Black Mass, Black Whispers, Resurrection, Blasphemy, Word of Power"
)
MENDING = "Healing, Purification, Resurrection"
SMITING = "Rebuke, Exorcism, Holy Shield, Wrath, Sanctify"
# Each god's list, then what a Cleric pays 1 for, then what they pay 4 for.
GODS = {
    "The Hanged Man": (GOOD, "", ""),
    "The Virgin": (GOOD, MENDING, SMITING),
    "The Spirit": (GOOD, SMITING, MENDING),
    "The Horned God": (GOOD, "Oath, Word of Command, Inspiration", "Healing, Purification, Wrath"),
    "The Lady of the Moon": (GOOD, "", ""),
    "The Maiden of Spring": (GOOD, MENDING, SMITING),
    "The Lord of Summer": (GOOD, "", ""),
    "The Old Man of Autumn": (GOOD, SMITING, MENDING),
    "Sigmar Stronghammer": (GOOD, "Holy Shield, Wrath", "Healing, Purification, Oath"),
    "Ingrid Hearthmother": (GOOD, MENDING, SMITING),
    "Grimnir the Smith": (GOOD, "", ""),
    "Gurrsh": (GOOD, "Wrath, Blessing", "Holy Shield, Healing"),
    "Mighty Kondria": (GOOD, "", ""),
    "The Hag of Winter": (EVIL, "", ""),
    "Locknir the Greedy": (EVIL, "Unholy Shield, Unholy Fury", "Black Mass, Black Whispers, Blasphemy"),
    "Cle Var": (EVIL, "Black Mass, Black Whispers, Blasphemy", "Unholy Shield, Unholy Fury"),
    "Maratuu": (EVIL, "", ""),
    "Golgaar": (EVIL, "", ""),
    "The Master of Pride": (EVIL, "Black Mass, Black Whispers", "Animate Undead, Black Sacrament"),
    "The Lord of Gluttony": (EVIL, "Black Mass, Resurrection", "Unholy Fury, Harming"),
    "The Lady of Envy": (EVIL, "Curse, Word of Power", "Unholy Fury, Unholy Shield"),
    "The Lady of Avarice": (EVIL, "", ""),
    "The Lord of Sloth": (EVIL, "Curse, Corruption", "Unholy Fury, Blasphemy"),
    "The Lord of Lechery": (EVIL, "Black Whispers, Word of Power", "Unholy Fury, Unholy Shield"),
    "The Mistress of Anger": (EVIL, "Harming, Unholy Fury", "Black Sacrament, Black Mass"),
}


def prices(book=BOOK, **changes):
    return {name: cost.value for name, cost in costs(replace(sample("aldric"), **changes), book).items()}


def test_the_table_of_expectations_has_every_god():
    assert set(GODS) == set(BOOK.gods.names)


@pytest.mark.parametrize("god", GODS)
@pytest.mark.parametrize("calling", ["Cleric", "Paladin"])
def test_each_god_sets_the_cost_of_each_miracle(god, calling):
    known, cheap, dear = (names.split(", ") for names in GODS[god])
    factor = 2 if calling == "Paladin" and god != "The Hanged Man" else 1
    expected = {name: factor * (1 if name in cheap else 4 if name in dear else 2) for name in known}
    assert prices(god=god, character_class=calling) == expected


@pytest.mark.parametrize(
    ("power", "strength", "cost"), [("Wrath", 1, 2), ("Blessing", 1, 4), ("Healing", 1, 8), ("Wrath", 3, 8)]
)
def test_aldric_pays_what_the_worked_example_says(power, strength, cost):
    assert cost_of(sample("aldric"), BOOK, BOOK.powers[power], strength).value == cost


@pytest.mark.parametrize(("calling", "cost"), [("Wizard", 2), ("Warrior-Wizard", 4), ("Wizard-Rogue", 4)])
def test_a_spell_caster_knows_all_25_spells_whatever_their_god(calling, cost):
    assert list(prices(character_class=calling).values()) == [cost] * 25


def test_a_warrior_knows_no_powers():
    assert prices(character_class="Warrior") == {}


def test_resurrection_follows_the_level_and_a_surcharge_is_added_last():
    cost = cost_of(sample("aldric"), BOOK, BOOK.powers["Resurrection"], level=3, surcharge=[Line("Rites", 5)])
    assert [line.amount for line in cost.lines] == [6, 6, 12, 5]


@pytest.mark.parametrize("strength", [0, MAX_STRENGTH + 1])
def test_strength_has_a_stated_limit(strength):
    with pytest.raises(RuleError, match="1 to 20"):
        cost_of(sample("aldric"), BOOK, BOOK.powers["Wrath"], strength)


def test_spare_points_go_one_each_from_the_leader_on():
    assert [shares(8, 2), shares(4, 4), shares(4, 1), shares(5, 0)] == [
        [3, 3, 2],
        [1, 1, 1, 1, 0],
        [2, 2],
        [5],
    ]
