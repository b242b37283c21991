"""Products, brackets, attributes and targets: their totals, their refusals and their odds."""

import itertools
import random
import re
from collections import Counter

import pytest
from icepool import d, d6

from rules import GivenDice, RuleError, SeededDice, chance, parse, roll
from rules.dice.working import steps
from tests.rules.dice.test_odds import BOTCH, exact, save, weapon

ADDS = {"STR": 4, "DEX": -2, "LUC": 0}
SPELLINGS = {
    "3d6*10": [
        *("3d6x10", "3D6 X 10", "3d6 × 10", "3d6 x10", "3dx10", "3d6 * 10", "３ｄ６＊１０", "3d6·10"),
        *("3d6 times 10", "3d6 multiplied by 10", "3d6 ✖️ 10", "3d6 х 10"),
    ],
    "1d6*1000": ["d6 x 1,000"],
    "1d6/2": ["1d6 / 2", "d6÷2", "1d6 /2", "1d6 divided by 2"],
    "(2d6+3)*2": ["( 2d6 + 3 ) x 2", "（2d6＋3）×2", "/r(2d6+3)x2"],
    "2d6+3": ["/r 2d6+3", "/roll 2d6+3", "!roll 2d6+3", "!r2d6+3", "２d６＋３", "2d6 plus 3", "2d6 \u200b+3"],
    "2d6-1": ["2d6−1", "2D6 – 1", "2d6 ‑1", "2d6 minus 1", "2d6－１"],
    "1d100": ["d%", "1D%", "d％"],
    "4d6kh3": ["4d6k3", "4d6 k3", "4D6K3"],
    "2d6+STR": ["2d6 + STR", "2d6+str", "2d6 +Strength", "2d6 plus STR"],
    "save+LUC>=15": ["save + luck >= 15", "save+LUC≥15", "save+luc ＞＝ １５"],
    "3d6crit*2+DEX*2": ["3d crit x 2 + DEXx2"],
}


@pytest.mark.parametrize(
    ("typed", "text"), [(typed, text) for text, all_ in SPELLINGS.items() for typed in all_], ids=ascii
)
def test_each_spelling_is_read_whole(typed, text):
    assert (parse(typed).text, parse(typed).label) == (text, "")
    assert (parse(f"{typed} Ｏuch − ow").text, parse(f"{typed} Ｏuch − ow").label) == (text, "Ｏuch − ow")


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1d10x10", [7], 70),
        ("2+1d6*3", [4], 14),
        ("(2d6+3)*2", [3, 4], 20),
        ("1d6/2", [5], 2),
        ("(1d6-4)/2", [1], -2),
        ("-1d6/2", [5], -3),
        ("10-1d6/2", [5], 8),
        ("1d6/-2", [5], -3),
        ("1d6/2*2", [5], 4),
        ("1d6*3/2", [5], 7),
        ("1d4*(1d6-(1d8+1))", [2, 6, 1], 8),
        ("2*(3d6>=4)", [4, 1, 6], 4),
        ("2d6+STR-DEX", [1, 2], 9),
        ("(" * 10 + "d%" + ")" * 10, [100], 100),
    ],
)
def test_each_form_scores_its_faces(text, faces, total):
    result = roll(text, GivenDice(faces), ADDS)
    assert (result.total, list(result.faces)) == (total, faces)
    assert sum(part.amount for part in result.parts) == total


@pytest.mark.parametrize(
    ("text", "faces", "success"),
    [
        ("save+3>=15", [3, 3, 2, 4], True),
        ("save+3>=15", [3, 3, 2, 3], False),
        ("(save+20)*2>=5", [1, 1], False),
        ("(2d6)>=10", [5, 5], True),
        ("2d6+1d4>=3", [5, 5, 3], None),
    ],
)
def test_a_total_is_set_against_its_target(text, faces, success):
    assert roll(text, GivenDice(faces)).success is success


def test_the_working_gives_every_step():
    assert steps(roll("(2d6+DEX)*3/2>=8", GivenDice([3, 4]), ADDS)) == [
        "2d6: 7",
        "DEX adds: -2",
        "(7 + (-2)) × 3 ÷ 2 = 7, rounding down",
        "7 misses the target of 8",
    ]


@pytest.mark.parametrize(
    "label",
    [
        *("dex save", "STR", "xp", "x-ray", "x marks the spot", "(fire)", "*sneaky*", "vs DC 15"),
        *(
            "times are hard",
            "plus a prayer",
            "kobolds",
            "1/day",
            "— ouch",
            "hit and run",
            "room 3",
            "drop the rope",
        ),
    ],
)
def test_words_stay_a_label(label):
    assert (parse(f"2d6+3 {label}").text, parse(f"2d6+3 {label}").label) == ("2d6+3", label)


REFUSALS = {
    r"no d6 can. To test the total, write \(2d6\)>=10": ["2d6>=10", "2d6 >= 10 dodge"],
    r"write \(2d6\+1d4\)>=10": ["2d6+1d4>=10"],
    "in brackets before >=": ["4d6kh3>=15", "3dcrit>=12"],
    "could count successes or test": ["2*1d6>=4"],
    "target is one number": ["save>=10+2"],
    "divides by zero": ["1d6/0", "1d6/(2-2)", "1d6/(1/2)", "2d6/LUC", "0*(1/0)"],
    "could divide by zero": [
        "6/(1d6-1)",
        "6/(1d6/2)",
        "6/(3d6>=4)",
        "6/(1d6-3)",
        "6/(900-d6!)",
        "6/(d4+DEX)",
    ],
    "limit is 10": ["(" * 11 + "1" + ")" * 11, "(" * 500],
    "result could be too large": [
        "d6*1000000*1000000",
        "999999*" * 70 + "0",
        "d6*1000000*10000*STR*STR*STR*STR",
    ],
    "too many dice": ["(1500d6)*(501d6)"],
    "never closed": ["(2d6+3"],
    "never opened": ["2d6+3)*2", "2d6 )"],
    "inside": ["()", "(2d6 fire)*2", "(save>=10)"],
    "before the bracket": ["2(1d6)", "(1d6)(1d6)"],
    "no character is named": ["2d6+CHA"],
    "has no dice": ["dex save", "STR"],
    "subtract DEX or begin a label": ["2d6+3 - dex save"],
    "keep or drop": ["4d6 drop lowest", "4d6 keep 3"],
    "Put dice, a number or an attribute": ["2d6*", "2d6/", "2d6**2", "2d6+STRR"],
    "part of the roll": [
        *(
            "2d6 x",
            "2d6 *",
            "2d6 / two",
            "2d6 * STRR",
            "2d6 times ten",
            "2d6 plus",
            "2d6 ^2",
            "2d6 % 3",
            "1d6 : 2",
        ),
        *("2d6 x ½", "2d6 (+3)", "2d6 (1d4)", "2d6 and 1d4", "2d6 & 3", "2d6 1d4 fire", "2d6 r1", "3 dice"),
        *("2d6 fire + 1d4 cold", "2d6 damage + 3", "2d6 fire+STR", "2d6 STR+3", "3d6 gold x 10", "1d 20 hit"),
        "save+3 dodge >= 15",
    ],
}


@pytest.mark.parametrize(
    ("text", "reason"),
    [(text, reason) for reason, texts in REFUSALS.items() for text in texts],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_roll_is_refused_before_any_die_is_thrown(text, reason):
    with pytest.raises(RuleError, match=reason):
        roll(text, GivenDice([]), ADDS)


def unless_botched(die, change):
    return die.map(lambda total: BOTCH if total == BOTCH else change(total))


ORACLES = {
    "3d6*10": lambda: (3 @ d6) * 10,
    "(1d6-4)/2": lambda: (d6 - 4) // 2,
    "(d20-12)/(d4-5)": lambda: (d(20) - 12) // (d(4) - 5),
    "d%/1d6-d4*d4": lambda: d(100) // d6 - d(4) * d(4),
    "1d6!*1d4": lambda: d6.explode(depth=18) * d(4),
    "60/1d6!": lambda: 60 // d6.explode(depth=18),
    "(3-2dcrit)/3+4d6k3*2": lambda: (3 - weapon(2)) // 3 + d6.highest(4, 3) * 2,
    "(save+DEX)*3/2": lambda: unless_botched(save(), lambda total: (total - 2) * 3 // 2),
    "(9d6)/2+(9d8)/3": lambda: (9 @ d6) // 2 + (9 @ d(8)) // 3,
}


@pytest.mark.parametrize("text", ORACLES)
def test_odds_agree_with_icepool(text):
    die = ORACLES[text]()
    for target in [*range(-14, 12), *range(12, 190, 13)]:
        assert chance(text, target, ADDS) == exact(die.probability(">=", target)), target


def test_odds_take_the_expressions_own_target_and_totals_far_apart():
    assert chance("save+3>=15") == chance("save+3>=15", 15) == chance("save+3", 15)
    assert chance("1d6*1000000+1d6", 6_000_004) == exact(1 / 12)
    assert (chance("d6*2", 10**40), chance("d6*2", -(10**40))) == (0, 1)
    with pytest.raises(RuleError, match="two targets"):
        chance("save>=15", 10)
    with pytest.raises(RuleError, match="need a target"):
        chance("save")


@pytest.mark.parametrize(
    "text", ["d100000*d100000", "d1000*d1000*d1000", "(2000d1000)/2", "d2!*" * 8 + "d2!"]
)
def test_odds_that_are_too_much_work_are_refused(text):
    with pytest.raises(RuleError, match="too large to work out"):
        chance(text, 5)


SIGNS = {
    "+": ["+", " + ", "＋", " plus "],
    "-": ["-", " − ", "–", " minus "],
    "*": ["*", "x", " × ", " x ", " times "],
    "//": ["/", " / ", "÷"],
}


def some_roll(rng, depth=2):
    """As someone might type it, and as Python, with {} for each die."""
    typed, python = "", ""
    for place in range(rng.randint(1, 3)):
        sign = rng.choice(list(SIGNS)) if place else "-" * (rng.random() < 0.15)
        typed, python = typed + (rng.choice(SIGNS[sign]) if place else sign), python + sign
        if depth and rng.random() < 0.3:
            inner = some_roll(rng, depth - 1)
            typed, python = f"{typed}({inner[0]})", f"{python}({inner[1]})"
        elif rng.random() < 0.5:
            typed, python = typed + rng.choice(["d3", "1D3", "１d３"]), python + "{}"
        else:
            number = str(rng.randint(0, 9))
            typed, python = typed + number, python + number
    return typed, python


def test_random_arithmetic_agrees_with_python_for_every_throw():
    rng, seen = random.Random(14), Counter()
    for _ in range(400):
        typed, python = some_roll(rng)
        if python.count("{}") > 3:
            continue
        throws = list(itertools.product((1, 2, 3), repeat=python.count("{}")))
        try:
            totals = [eval(python.format(*faces)) for faces in throws]
        except ZeroDivisionError:
            with pytest.raises(RuleError, match="by zero"):
                parse(typed)
            seen["zero"] += 1
            continue
        try:
            expression = parse(f"{typed} for luck")
        except RuleError as refusal:
            assert "either side of 0" in str(refusal), typed
            continue
        assert (expression.label, parse(expression.text).terms) == ("for luck", expression.terms), typed
        assert [roll(expression, GivenDice(faces)).total for faces in throws] == totals, typed
        target = rng.choice(totals)
        assert chance(expression, target) == exact(sum(each >= target for each in totals) / len(totals)), (
            typed
        )
        seen["read"] += 1
    assert seen["read"] > 200 and seen["zero"] > 10


PIECES = [
    *"dkx*/×÷+-−—()()!%#,.013６\u200b    ",
    *("2d6", "d4", "save", "STR", "dex", ">=", "crit", "plus", "times", "fire", "/r", "10"),
]


def test_random_text_is_refused_in_words_or_read_whole():
    rng, read = random.Random(14), 0
    for _ in range(6000):
        typed = rng.choice(["2d6", "2d6 ", "(d4", ""]) + "".join(rng.choices(PIECES, k=rng.randint(1, 5)))
        try:
            expression = parse(typed)
            result = roll(expression, SeededDice(1), ADDS)
        except RuleError as refusal:
            assert str(refusal).endswith(".") and str(refusal).isprintable(), typed
            continue
        again = parse(f"{expression.text} # {expression.label}")
        assert again == expression and roll(again, GivenDice(result.faces), ADDS) == result, typed
        more = r"(?i)^[-+*/×÷−—x] ?(\d|d\d)|[+*×] ?\d*d\d"
        assert "#" in typed or not re.search(more, expression.label), typed
        read += 1
    assert read > 500
