from collections import Counter

import pytest

from rules.errors import RuleError
from rules.tnt import Armour, HouseRules, Item, RangedWeapon, Shield, Table, Weapon, check_entries, unpack
from tests.rules.tnt.cast import BOOK


def test_the_tables_are_whole_and_every_entry_is_described():
    tables = (BOOK.races, BOOK.classes, BOOK.edges, BOOK.gods, BOOK.items)
    assert [len(table) for table in tables] == [5, 9, 14, 25, 89]
    assert all(entry.description.endswith(".") for table in tables for entry in table)
    assert Counter(god.list for god in BOOK.gods) == {"good": 13, "evil": 12}
    assert len(BOOK.families) == 13


def test_the_kit_unpacks_into_19_items_of_the_same_weight():
    contents = unpack(Item("Adventurer's Kit"), BOOK)
    assert len(contents) == 19
    assert (
        sum(BOOK.items[item.item].weight for item in contents) == BOOK.items["adventurers kit"].weight == 370
    )


def test_weapons_of_one_kind_share_its_printed_row():
    assert {(one.kind, one.dice, one.cost, one.weight) for one in BOOK.wares(Weapon)} == {
        ("small", 2, 20_00, 10),
        ("1h", 3, 70_00, 20),
        ("1½h", 3, 100_00, 30),
        ("2h", 5, 150_00, 60),
        ("polearm", 6, 100_00, 100),
    }
    assert [BOOK.items[name].range for name in ("Short Spear", "Long Spear", "Staff")] == [20, 20, 5]


def test_armour_shields_and_ranged_weapons_are_as_printed():
    assert [one.hits for one in BOOK.wares(Armour)] == [4, 6, 8, 10, 12, 14]
    assert [one.weight for one in BOOK.wares(Shield)] == [50, 100, 200, 400, 120]
    assert [one.range for one in BOOK.wares(RangedWeapon)] == [50, 100, 150, 100, 200, 50, 100]


def test_a_class_grows_melee_adds_by_the_number_after_its_name():
    for calling in BOOK.classes:
        gains = dict.fromkeys(calling.primary, 2) | dict.fromkeys(calling.secondary, 1)
        assert sum(gains.get(name, 0) for name in ("STR", "DEX", "LUC")) == calling.melee_per_level


def test_other_house_rules_share_the_tables_and_leave_the_standard_book_alone():
    other = BOOK.with_house(HouseRules(dex_penalty=False))
    assert other.items is BOOK.items
    assert (other.house.dex_penalty, BOOK.house.dex_penalty) == (False, True)


@pytest.mark.parametrize(("row", "field"), [({"hits": -1}, "hits"), ({"hits": 1, "colour": "red"}, "colour")])
def test_a_bad_row_is_refused_by_row_and_field(row, field):
    with pytest.raises(RuleError, match=f"Armour 1, {field}"):
        check_entries(Armour, [{"name": "Bark", "description": "", **row}])


def test_two_entries_cannot_answer_to_one_name():
    twins = [Armour(name=name, description="", hits=1) for name in ("Oak Bark", "oak-bark")]
    with pytest.raises(RuleError, match="More than one item"):
        Table("item", twins)
