"""Foe lines with details, counts in odd places, and second kinds."""

import pytest

from rules import RuleError
from rules.tnt.combat.foe_lines import read_line
from tests.rules.tnt.test_foe_lines import BOOK, spelt

READINGS = {
    '1 "Ogre" 60/80': [
        *("Ogre MR 60, CON MR 80", "Ogre (MR 60, CON MR 80)", "ogre 60 con 80", "Ogre, CON MR: 80, MR 60"),
        *("Ogre MR 60 / CON MR 80", "Ogre 60 (CON MR 80)", "Ogre 60\nCON MR 80"),
    ],
    '1 "Ogre" 60': ["Ogre, Monster Rating 60", "another ogre, rating 60", "MR 60 an ogre", "Ogre M.R. 60"],
    '1 "Orc" 20, armour 3': ["orc 20, armour 3", "orc MR 20 armor 3", "orc 20 with 3 points of armour"],
    '3 "Orc" 20/30, armour 3; 1 "Animated armour" 30': [
        "3 orcs 20 each, armour 3 and CON MR 30, animated armour 30"
    ],
    '2 "Ghoul" 30, armour 4': ["2 ghouls, armour 4", "ghoul, x2, armour 4", "ghouls [x2], armour 4"],
    '3 "Orc" 20': ["orc MR 20, x3", "orc, x3, MR 20", "3 more orcs 20", "another three orcs 20"],
    '6 "Orc" 20': [
        "MR 20 six orcs",
        "MR 20 6 orcs",
        "- six orcs 20",
        "• 6 orcs 20",
        "a large band of six orcs 20",
    ],
    '6 "Wolf" 18; 2 "Orc" 20': ["a pack of six wolves 18, two of the orcs 20", "* 6 wolves 18\n* 2 orcs 20"],
    '1 "Ghouls" 3': ["ghouls (MR 3)"],
    '3 "Rat" 3': ["3 rats (3)"],
    '1 "Lord of the Nine Hells" 90': ["Lord of the Nine Hells 90"],
    '1 "Goblin riding a wolf" 30': ["a goblin riding a wolf 30"],
    '1 "Monster Rating" 5; 1 "Orc or ogre" 6': ['"Monster Rating" 5, "Orc or ogre" 6'],
}
REFUSALS = {
    "more than one kind": [
        *("3 orcs led by an ogre 60", "3 orcs with an ogre 60", "3 orcs or an ogre 60", "3 orcs / ogre 60"),
        *("orcs guarding a troll 60", "orc with a ghoul 60", "3 orcs - ogre 60", "3 orcs an ogre 60"),
    ],
    "could be the MR or how many": ["ghouls (3)", "ghoul (3)", "ghouls 3", "ghouls, 3", "goblins [20]"],
    "gives a total": ["3 orcs total MR 60", "3 orcs MR 60 in all", "3 orcs 20, total 60"],
    "plainly how many": ["2 packs of six wolves 18", "orcs (six) 20", "more orcs 20"],
    "one of a monster's numbers": [
        "orc 20, HP 12",
        "orc 20, adds 10",
        "ogre CON 80",
        "3 armour 20",
        "orc 20, leather armour 3",
        "orc armour 3 MR 20",
    ],
    "twice": ["ogre 60/80, CON MR 70", "orc 20, armour 3, armour 4", "3 orcs 20, x2"],
    "come before": ["armour 3, orc 20"],
    "only a comma": ["ghoul; MR 60"],
    "10,000": ["ogre 60, CON MR 0", "orc 20, armour 10001"],
}


@pytest.mark.parametrize(
    ("line", "meant"), [(line, meant) for meant, lines in READINGS.items() for line in lines], ids=ascii
)
def test_a_line_is_read_whole(line, meant):
    assert "; ".join(spelt(foes, details=True) for foes in read_line(line, BOOK)) == meant


@pytest.mark.parametrize(
    ("line", "reason"), [(line, reason) for reason, lines in REFUSALS.items() for line in lines], ids=ascii
)
def test_an_unclear_line_is_refused_with_its_cause(line, reason):
    with pytest.raises(RuleError, match=reason):
        read_line(line, BOOK)
