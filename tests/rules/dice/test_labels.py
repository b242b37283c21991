"""Where a roll ends and its label begins."""

import re

import pytest

from rules import RuleError, parse


@pytest.mark.parametrize(
    "label",
    [
        *("— strength", "— Luck", "— STR", "— save", "― dex save", "— 2nd try", "· strength"),
        *("rooms 3-5", "attack - 2nd try", "best guess", "drop one torch", "high ground", "Ogre — 3 left"),
    ],
)
def test_a_label_leaves_the_total_alone(label):
    expression = parse(f"2d6 {label}")
    assert (expression.text, expression.label) == ("2d6", label)


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("2d6 — 1", "2d6-1", ""),
        ("2d6 — 1d4 # fire", "2d6-1d4", "fire"),
        ("2D6 – 1 fire", "2d6-1", "fire"),
        ("2d6 - STR", "2d6-STR", ""),
        ("2d6 - save", "2d6-save", ""),
        ("2d6+3 — Luck", "2d6+3", "— Luck"),
        ("2d6 # sword +1", "2d6", "sword +1"),
        ("2d6#1d4", "2d6", "1d4"),
        ("3 # damage", "3", "damage"),
    ],
)
def test_what_is_plain_is_read(typed, text, label):
    assert (parse(typed).text, parse(typed).label) == (text, label)


@pytest.mark.parametrize(
    ("typed", "counted"),
    [
        *[
            (typed, "2d6+3")
            for typed in ("2d6 fire +3", "2d6 damage+3", "2d6 fire +3dmg", "2d6 fire (+3)", "2d6 火＋３")
        ],
        *[
            (typed, "2d6-1")
            for typed in ("2d6 fire - 1", "2d6 fire−1 cold", "2d6 fire — 1", "2d6 — 1 goblin")
        ],
        ("2d6 - Luck", "2d6-LUC"),
        ("2d6 / strength", "2d6/STR"),
        ("2d6 · 3 goblins", "2d6*3"),
        ("save>=10 dodge +2", "save+2>=10"),
        ("5d6>=4 hits +1", "5d6>=4+1"),
    ],
)
def test_a_doubtful_number_is_refused_with_both_ways_to_write_it(typed, counted):
    with pytest.raises(RuleError) as refusal:
        parse(typed)
    ways = [parse(way).text for way in re.findall('"(.*?)"', str(refusal.value))]
    assert ways == [counted, typed.split()[0]]


@pytest.mark.parametrize(
    "words",
    [
        *(" k 3", " best 3", " highest 3", " top three", " 3 highest", " (best 3)", " lowest", " drop one"),
        *(", drop lowest", " strength, drop the lowest", " take the highest", " stats kh3"),
    ],
)
def test_keeping_in_words_is_refused(words):
    with pytest.raises(RuleError, match="4d6kh3"):
        parse(f"4d6{words}")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("2d20 with advantage", "2d20kh"), ("2d6 fire/2", "part of the roll"), ("2d6 fire x2 crit", "part of")],
)
def test_other_words_that_would_change_the_total_are_refused(typed, reason):
    with pytest.raises(RuleError, match=reason):
        parse(typed)


@pytest.mark.parametrize("typed", ["3#2d6", "6 # 4d6kh3", "2#d20+5 attack", "3#save", "3#3d"])
def test_a_roll_is_not_repeated(typed):
    with pytest.raises(RuleError, match="does not repeat"):
        parse(typed)
