import pytest

from rules.errors import RuleError
from rules.tnt import Creature, parse_foes


def group(name, count, mr, con_mr=None):
    return tuple(Creature(f"{name} {number}", mr, con_mr) for number in range(1, count + 1))


@pytest.mark.parametrize(
    "line",
    ["6 orcs 20", " 6  orcs MR 20 ", "6 Orcs (mr20)", "6x orc 20", "orc x6 20", "6 orcs: 20,", "6 orcs - 20"],
)
def test_six_orcs_however_they_are_typed(line):
    assert parse_foes(line) == group("Orc", 6, 20)


@pytest.mark.parametrize(
    ("line", "foes"),
    [
        ("orc 20", (Creature("Orc", 20),)),
        ("Murgo Bonecracker 80/80", (Creature("Murgo Bonecracker", 80, 80),)),
        ("Hades 90", (Creature("Hades", 90),)),
        ("3-headed dog 45", (Creature("3-headed dog", 45),)),
        ("dragon 10,000", (Creature("Dragon", 10_000),)),
        ("80/60", (Creature("Monster", 80, 60),)),
        ("6x20", group("Monster", 6, 20)),
        ("2 × 80/80", group("Monster", 2, 80, 80)),
        ("2 xorns 30", group("Xorn", 2, 30)),
        ("2 гоблина 10", group("Гоблина", 2, 10)),
        ("２兽人２０，龙 99", (*group("兽人", 2, 20), Creature("龙", 99))),
        ("2 orcs 20,ogre 50", (*group("Orc", 2, 20), Creature("Ogre", 50))),
        ("orc 20, orc 20", group("Orc", 2, 20)),
    ],
)
def test_a_typed_line_gives_its_monsters(line, foes):
    assert parse_foes(line) == foes


@pytest.mark.parametrize(
    ("many", "one"),
    [
        ("dire wolves", "Dire wolf"),
        ("harpies", "Harpy"),
        ("zombies", "Zombie"),
        ("lizardmen", "Lizardman"),
        ("liches", "Lich"),
        ("slaves", "Slave"),
        ("cyclops", "Cyclops"),
        ("horses", "Horse"),
        ("undead", "Undead"),
        ("men-at-arms", "Man-at-arms"),
        ("Knights of the Ashes", "Knight of the Ashes"),
        ("ELVES", "ELF"),
        ("kraken", "Kraken"),
        ("half-orcs", "Half-orc"),
        ("yetis", "Yeti"),
    ],
)
def test_each_of_a_group_has_a_singular_name(many, one):
    assert parse_foes(f"2 {many} 10") == group(one, 2, 10)


def test_reinforcements_carry_on_the_numbering_and_count_toward_the_limit():
    assert [foe.name for foe in parse_foes("2 orcs 20, ogre 40", ["Orc 6", "Ogre"])] == [
        "Orc 7",
        "Orc 8",
        "Ogre 2",
    ]
    assert len(parse_foes("199 rats 1", ["Borin"])) == 199
    with pytest.raises(RuleError, match="at most 200"):
        parse_foes("200 rats 1", ["Borin"])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("", "6 orcs 20"),
        ("6 orcs", "no MR"),
        ("orc -5", "no MR"),
        ("orc 2.5", "no MR"),
        ("ogre 3d+17", "a name and one MR"),
        ("orc 1/2/3", "no MR"),
        ("0 orcs 20", "adds nobody"),
        ("orc 0", "1 to 10,000"),
        ("orc 10001", "1 to 10,000"),
        ("orc 20/10001", "1 to 10,000"),
        ("150 rats 1, 51 bats 1", "at most 200"),
        ("9" * 30 + "x5", "at most 200"),
        ("dragon 1,500", "one MR or two"),
        ("dragon 12,500", "one MR or two"),
        ("a" * 99 + " 5", "at most 76"),
        ("1" * 5000, "at most 2,000"),
        ("o\0rc 5", "control characters"),
        ("-2 orcs 20", "adds nobody"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_line_is_refused_with_its_reason(line, reason):
    with pytest.raises(RuleError, match=reason):
        parse_foes(line)
