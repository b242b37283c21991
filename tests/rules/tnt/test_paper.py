import random
from contextlib import suppress

import pytest

from rules import tnt
from rules.errors import RuleError
from rules.tnt.paper import read_edges, read_gear
from rules.tnt.wares import attributes_for

BOOK = tnt.standard_book()
GEAR = {
    "Soft Leather": [
        "Soft leather armour",
        "soft leather armor",
        "a suit of soft leather",
        "- Soft Leather.",
    ],
    "Plate": ["Plate armour", "PLATE ARMOR", "plate mail", "suit of plate armour", "• Full plate"],
    "Mail +1": ["+1 chainmail", "chain mail armor +1", "mail (+1)"],
    "Cut-down Mail": ["cut down mail armour", "Mail (cut down)", "mail, cut-down"],
    "Broad Sword +1": [
        "+1 broadsword",
        "Broadsword+1",
        "a +1 broad sword",
        "* +1 Broadsword",
        "broadsword, +1",
    ],
    "Dagger +1 × 2": ["2 +1 daggers", "two daggers +1", "dagger +1 x2"],
    "Dagger": ["1. Dagger", "12) dagger", "[ ] dagger", "– a dagger", "Dagger (2d)", "+ dagger"],
    "Knife × 2": ["2 knives", "a pair of knives", "knives (2)"],
    "Torch × 2": ["2x torch", "2xtorch", "2 × Torches", "torch x 2", "x2 torch", "Torch (x2)", "torches: 2"],
    "Torch × 3": [
        "- 3 torches",
        "Three torches",
        "torches 3",
        "Torch, 3",
        "torch (3)",
        "bundle of 3 torches",
    ],
    "Arrows × 14": [
        "Quiver of 14 arrows",
        "quiver with 14 arrows",
        "Quiver (14 arrows)",
        "quiver of arrows (14)",
    ],
    "Arrows × 20": ["arrows", "Quiver of arrows", "a quiver of 20 arrows", "20 x Arrows"],
    "Arrows × 40": ["2 quivers of arrows", "2 x Quiver of 20 Arrows", "quiver of arrows x2"],
    "Arrows × 1,000": ["1,000 arrows"],
    "Arrows": ["an arrow", "1 arrow", "arrow"],
    "Bolts × 12": ["a dozen crossbow bolts", "case of 12 bolts"],
    "Sling Bullets × 10": ["pouch of 10 sling stones", "10 bullets"],
    "Iron Piton × 4": ["4 iron pitons", "4 pitons", "pitons (4)", "Iron Pitons x4"],
    "Iron Piton": ["piton", "1 iron piton"],
    "Iron Pitons": ["iron pitons", "6 iron pitons", "a set of pitons"],
    "Iron Pitons × 2": ["12 iron pitons", "2 sets of iron pitons", "2 x 6 iron pitons"],
    "Rope": ["30 yds of rope", "30yds of rope", "Rope (30 yards)", "90' rope", "a coil of rope"],
    "Rope × 2": ["60 yards of rope", "2 ropes"],
    "Day's Provisions × 3": ["3 days' provisions", "3 days of rations", "rations x3"],
    "Flint and Tinder": ["flint & tinder", "Tinderbox"],
    "Amulet of STR +2": ["+2 amulet of strength", "STR amulet +2", "Amulet (STR +2)", "amulet +2 STR"],
    "Armour Enhancement +1": ["armor enhancement +1"],
}


def gear(text):
    return [item.counted for item in read_gear(text, tnt.Where.PACK, BOOK)]


@pytest.mark.parametrize(("meant", "ways"), GEAR.items(), ids=GEAR)
def test_gear_as_people_write_it(meant, ways):
    assert {typed: gear(typed) for typed in ways} == {typed: [meant] for typed in ways}


def test_several_things_on_a_line():
    assert gear("dagger, 3 torches; rope, and chalk") == ["Dagger", "Torch × 3", "Rope", "Chalk"]
    assert gear("short bow and 20 arrows\nLoot: 10 foot pole") == ["Shortbow", "Arrows × 20", "10 foot pole"]


def test_whatever_a_sheet_prints_is_read_back():
    for ware in BOOK.items:
        magic = isinstance(ware, tnt.MagicItem)
        for attribute in attributes_for(ware) or [""]:
            item = tnt.Item(ware.name, quantity=3, attribute=attribute, power=2 * magic)
            assert ware.name == "Iron Pitons" or gear(item.counted) == [item.counted]
    for edge in BOOK.edges:
        for choice in BOOK.choices_for(edge) or [""]:
            pick = tnt.EdgePick(edge.name, edge.ranks, choice)
            assert read_edges(pick.label, BOOK) == [pick]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("leather armour", 'Did you mean "Soft Leather" or "Hard Leather"?'),
        ("plaet armour", 'Did you mean "Plate"?'),
        ("sword", '"Short Sword", "Long Sword", "Broad Sword" or "Great Sword"?'),
        ("long swrod", 'Did you mean "Long Sword"?'),
        ("rusty dagger", 'Did you mean "Dagger"?'),
        ("hammer", '"Warhammer" or "Piton Hammer"'),
        ("healing potion", '"Restorative Potion"'),
        ("lantern", "put Loot: before it"),
        ("50 ft rope", "coils of 30 yards"),
        ("3 torches (3)", "two counts"),
        ("50 gp", "Add it to the gold"),
        ("-1 broadsword", "minus"),
        ("Broadsword (3d+4)", "Leave out"),
        ("Dagger (2)", "Type 2 x Dagger, or Dagger"),
        ("amulet of doom +1", "Say what it raises"),
        ("torch +1", "cannot have a bonus"),
        ("torch\n" * 501, "more than 500 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_understood_is_refused_with_its_cause(typed, message):
    with pytest.raises(RuleError) as refusal:
        gear(typed)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (gear, "lantern\ndagger\n\n0 torches\nrope, wand"),
        (lambda text: read_edges(text, BOOK), "x\ntracking\n\ny\nz"),
    ],
)
def test_every_bad_line_is_named_at_once(read, text):
    with pytest.raises(RuleError) as refusal:
        read(text)
    assert [line[:6] for line in str(refusal.value).splitlines()] == ["Line 1", "Line 4", "Line 5"]


EDGES = {
    "Weapon Specialisation (swords, rank 2)": [
        "Weapon Mastery (swords)",
        "- weapon mastery: sword",
        "Sword Mastery",
        "Weapon Mastery (swords) +10",
        "Weapon Specialization (Swords) x2",
        "Weapon Specialisation II - broadsword",
        "Weapon Specialisation (swords)\nWeapon Mastery (swords)",
    ],
    "Weapon Specialisation (knives)": ["weapon specialisation in daggers", "Weapon Specialisation, knife"],
    "Armour Specialisation (Plate, rank 2)": [
        "Armour Mastery (plate armour)",
        "Armor Mastery: Plate",
        "Plate Mastery",
    ],
    "Improved Dodge (rank 2)": ["Masterful Dodge", "improved dodge (2)", "Improved Dodge, Masterful Dodge"],
    "Snap Shot (rank 2)": ["Master Snapshot", "Master Snap Shot", "1. Snapshot rank 2", "snap shot ×2"],
}


@pytest.mark.parametrize(("meant", "ways"), EDGES.items(), ids=EDGES)
def test_edges_as_people_write_them(meant, ways):
    read = {typed: [pick.label for pick in read_edges(typed, BOOK)] for typed in ways}
    assert read == {typed: [meant] for typed in ways}


def test_any_jumble_is_read_or_refused():
    rng = random.Random(1)
    words = " ".join(typed for table in (GEAR, EDGES) for ways in table.values() for typed in ways).split()
    words += ["0", "9" * 30, "(", ")", ",", "loot:", "²", "٣", "İ", "ſix", "(0 people)", "worth"]
    for _ in range(200):
        text = rng.choice([" ", ""]).join(rng.choices(words, k=rng.randint(1, 4)))
        with suppress(RuleError):
            assert all(item.quantity > 0 for item in read_gear(text, tnt.Where.PACK, BOOK))
        with suppress(RuleError):
            assert all(pick.rank > 0 for pick in read_edges(text, BOOK))
