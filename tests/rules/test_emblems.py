from pathlib import Path
from xml.etree import ElementTree

import pytest

from rules import tnt
from rules.emblems import EMBLEMS, UNKNOWN, for_skills, guess


def test_the_sprite_holds_every_emblem_and_no_other():
    sprite = ElementTree.parse(Path(__file__).parents[2] / "static" / "emblems.svg").getroot()
    assert sorted(symbol.get("id") for symbol in sprite) == sorted(EMBLEMS)


def test_each_class_has_its_own_emblem_and_no_printed_monster_is_unknown():
    book = tnt.standard_book()
    assert [guess(each.name) for each in book.classes] == [each.name.lower() for each in book.classes]
    assert UNKNOWN not in {guess(each.name) for each in book.monsters}


@pytest.mark.parametrize(
    ("name", "emblem"),
    [
        ("Cave spider 6", "spider"),
        ("WOLVES", "wolf"),
        ("Wolf spider", "spider"),
        ("Giant Rat", "rat"),
        ("Fire Giant", "giant"),
        ("Goblin Shaman", "goblin"),
        ("Bandit Archer", "brigand"),
        ("Priest of the Rat", "spellcaster"),
        ("Dead Abbot", "undead"),
        ("Pirate", "brigand"),
        ("Grating", UNKNOWN),
        ("龍", UNKNOWN),
    ],
)
def test_a_name_is_guessed_by_its_words(name, emblem):
    assert guess(name) == emblem


def test_without_classes_the_best_skill_that_has_an_emblem_decides():
    assert for_skills({"Fly Dragon": 3, "Bows": 2, "Stealth": 1}) == "ranger"
    assert for_skills({"Swim": 2}) == "wanderer"
