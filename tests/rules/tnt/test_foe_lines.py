"""Foe lines as people type them: each is read whole, or refused with its cause."""

import random
import re
from dataclasses import replace

import pytest

from rules import GivenDice, RuleError, SeededDice
from rules.tnt import Table, parse_foes, standard_book
from rules.tnt.combat.foe_lines import read_line
from rules.tnt.monsters import Monster

PRINTED = standard_book()
OWN = {"Wolf, Dire": 44, "Sword and Board": 25, "Seven Sisters": 77, "Imp, Ghoul": 9}
BOOK = replace(
    PRINTED,
    monsters=Table(
        "monster",
        [*PRINTED.monsters, *(Monster(name=name, description="", mr=mr) for name, mr in OWN.items())],
    ),
)


def spelt(foes, details=False):
    creature = foes.creature
    boss = f"/{creature.con_mr}" if creature.con_mr else ""
    armour = f", armour {creature.armour}" * bool(creature.armour and details)
    return f'{getattr(foes.count, "text", foes.count)} "{creature.name}" {creature.mr}{boss}{armour}'


def read(line):
    return "; ".join(map(spelt, read_line(line, BOOK)))


READINGS = {
    '3 "Orc" 20; 1 "Ogre" 60': [
        *("3 orcs 20 and 1 ogre 60", "3 orcs 20 + ogre 60", "3 orcs 20+ogre 60", "3 orcs 20 & an ogre 60."),
        *("three orcs, MR 20, and one ogre, MR 60", "3 MR 20 orcs plus MR 60 ogre", "3 orcs 20\r\nogre 60"),
    ],
    '6 "Orc" 20': [
        *("six orcs 20", "half a dozen orcs 20", "6 orcs (MR20 each)", "6 orcs, MR 20, each", "6orcs20"),
        *(
            "6 orcs at MR 20",
            "6 orcs with an MR of 20",
            "6 orcs [20]",
            "orc 20 x6",
            "orc (x6) 20",
            "6×orc 20",
        ),
        "６ orcs （ＭＲ２０）",
    ],
    '1 "Troll" 120': ["a troll, MR 120", "troll, 120", "(MR 120) troll", "120 MR troll", "MR: 120 troll"],
    '25 "Dwarf" 9': ["twenty-five dwarves 9", "Twenty five dwarves 9", "25 dwarves 9"],
    '101 "Rat" 1; 24 "Bat" 1; 2 "Wolf" 18': [
        "a hundred and one rats 1 and 2 dozen bats 1 and a pair of wolves"
    ],
    '2d6 "Goblin" 12': ["2d6 goblins 12", "2D goblins (12)", "goblins x2d6 12", "2 d6 goblins 12"],
    '1d4+1 "Wolf" 18': ["1d4+1 wolves MR 18", "d4 + 1 wolves"],
    '(1d4+1)*2 "Rat" 3; 2d6 "Monster" 20': ["(1d4+1)x2 rats 3 + 2d6x20"],
    '2 "Cave Troll" 100; 1 "Ghoul" 30': ["2 trolls, cave and ghoul", "Troll, Cave x2, ghoul"],
    '6 "Monster" 20; 1 "Monster" 40; 1 "Monster" 80/80': ["6x20, 40, 80/80"],
    '1 "Cave Troll" 90': ["Troll, Cave 90", "Troll, Cave, MR 90"],
    '3 "Wolf, Dire" 44; 1 "Sword and Board" 25': ["3 wolves, dire and sword and board"],
    '1 "Seven Sisters" 77': ["Seven Sisters"],
    '1 "Imp, Ghoul" 9': ['"Imp, Ghoul"'],
    '1 "Bonnie and Clyde" 40': ['"Bonnie and Clyde" 40', "“Bonnie and Clyde”, MR 40"],
    '1 "Guard 2" 30': ["Guard 2 MR 30", '"Guard 2" 30'],
    '1 "Two-headed ogre" 60; 2 "Armed guard" 20': ["two-headed ogre 60, two armed guards 20"],
    '1 "R2D2" 4; 1 "2nd guard" 5; 2 "Mr Hyde" 6': ["R2D2 4, 2nd guard 5, 2 Mr Hydes 6"],
    '1 "Orc with an axe (big, green)" 20': ["orc with an axe (big, green) 20"],
}


@pytest.mark.parametrize(
    ("line", "meant"), [(line, meant) for meant, lines in READINGS.items() for line in lines], ids=ascii
)
def test_a_line_is_read_whole(line, meant):
    assert read(line) == meant


REFUSALS = {
    "neither the MR nor how many": [
        *("3 orcs 20 1 ogre 60", "orc20 ogre60", "3 orcs 20 with 1 ogre 60", "MR 20 wolf 30", "2-3 orcs 20"),
        *("orcs 6 MR 20", "orc MR 20 speed 3"),
    ],
    "number left over": ["orc 20+5", "20+5", "orc 20, MR 30", "MR 20, wolf", "2+1 orcs 20"],
    "plainly how many": [
        "some orcs 20",
        "two or three orcs 20",
        "about six orcs 20",
        "ogre with two wolves 18",
    ],
    "twice how many": ["3 orcs x2 20"],
    "number or with a name": ["three headed dog 45"],
    "no MR": ["3 orcs and 2 goblins 20", "orc x6", "orcs d20", "orc 2d6"],
    "put all of it in quotation marks": ["Bonnie and Clyde 40"],
    "one kind of monster or several": ["Imp, Ghoul"],
    "by zero": ["d6/0 rats 1"],
    "adds nobody": ["1d4-9 rats 1", "zero orcs 20"],
    "those dice could make 300": ["3d100 rats 1"],
    "The dice bring nobody: 1d4-1 came to 0": ["1d4-1 rats 1"],
}


@pytest.mark.parametrize(
    ("line", "reason"), [(line, reason) for reason, lines in REFUSALS.items() for line in lines], ids=ascii
)
def test_an_unclear_line_is_refused_with_its_cause(line, reason):
    with pytest.raises(RuleError, match=reason):
        parse_foes(line, (), BOOK, GivenDice([1]))


def test_numbers_are_rolled_from_left_to_right_and_only_with_dice():
    foes = parse_foes("1d4+1 wolves 18, d4-2 bats 2, d2 imps 9", dice=GivenDice([2, 1, 1]))
    assert [foe.name for foe in foes] == ["Wolf 1", "Wolf 2", "Wolf 3", "Imp"]
    with pytest.raises(RuleError, match="no dice to roll 2d6"):
        parse_foes("2d6 goblins 12")


COUNTS = {
    "": 1,
    "a ": 1,
    "one ": 1,
    "3 ": 3,
    "3x ": 3,
    "twelve ": 12,
    "a dozen ": 12,
    "2d6 ": "2d6",
    "d4+1 ": "1d4+1",
}
NAMES = {
    "dwarf": "dwarves",
    "dire wolf": "dire wolves",
    "xorn": "xorns",
    "sand worm": "sand worms",
    "гуль": "гуль",
}
SHAPES = ["{} {}", "{} MR {}", "{} (MR{} each)", "{}, MR {}", "{}: {}", "MR {1} {0}", "{} at {} MR"]


def test_random_lines_give_what_they_were_made_from():
    rng = random.Random(14)
    for _ in range(400):
        line, meant = "", []
        for place in range(rng.randint(1, 4)):
            (typed, count), one = rng.choice(list(COUNTS.items())), rng.choice(list(NAMES))
            mr = rng.choice(["7", "120", "80/60"])
            line += rng.choice([", ", " and ", " + ", "; ", " & ", ", and ", "\n"]) * bool(place)
            line += typed + rng.choice(SHAPES).format(one if count == 1 else NAMES[one], mr)
            meant.append(f'{count} "{one.capitalize()}" {mr}')
        assert read(line) == "; ".join(meant), line


PIECES = [
    *",+;()/x-.×\0",
    "and",
    "a",
    "six",
    "MR",
    "each",
    "orcs",
    "ghoul",
    "Troll",
    "Cave",
    "2d6",
    "d",
    "3",
    "17",
]


def test_random_text_is_refused_in_words_or_loses_no_number():
    rng, understood = random.Random(14), 0
    for _ in range(1500):
        words = [*rng.choices(PIECES, k=rng.randint(1, 5)), rng.choice(["41", "41", "ghoul"])]
        line = "".join(word + rng.choice(["", " ", " ", " "]) for word in words)
        try:
            kinds = read_line(line, BOOK)
            parse_foes(line, (), BOOK, SeededDice(1))
        except RuleError as refusal:
            assert str(refusal).endswith(".") and str(refusal).isprintable(), line
            continue
        assert read(read(line)) == read(line), line
        assert all(number in read(line) for number in re.findall(r"\d+", line)), line
        for each in kinds:
            assert "MR" in line or not re.search(r"(?<!\S)\d+(?!\S)", each.creature.name), line
        understood += 1
    assert understood > 200
