from fractions import Fraction
from functools import cache

import icepool
import pytest
from icepool import d, d6

from rules import (
    RuleError,
    chance,
    opposed_chance,
    save_chance,
    save_distribution,
    sum_distribution,
    together_chance,
    weapon_distribution,
)

# Stands for a botch: so low that no sum with it reaches a target.
BOTCH = -10_000


def exact(value):
    return pytest.approx(float(value), abs=1e-12, rel=0)


@cache
def weapon(count, depth=18):
    if depth == 0:
        return icepool.Die([0])
    again = weapon(count, depth - 1)

    def score(*faces):
        critical = faces == (6,) if count == 1 else len(set(faces)) == 1
        return again + sum(faces) if critical else sum(faces)

    return icepool.map(score, *[d6] * count)


@cache
def save():
    return icepool.map(lambda a, b: a + b if a != b else BOTCH if a == 1 else weapon(2) + a + b, d6, d6)


def successes(count, sides, least):
    return count @ d(sides).map(lambda face: int(face >= least))


ORACLES = {
    "3d+17": lambda: 3 @ d6 + 17,
    "2d6-1d4-1": lambda: 2 @ d6 - d(4) - 1,
    "40d": lambda: 40 @ d6,
    "3d1": lambda: 3 @ d(1),
    "save+3": lambda: save() + 3,
    "save+save": lambda: save() + save(),
    "d20-save": lambda: d(20) + save().map(lambda total: BOTCH if total == BOTCH else -total),
    "1dcrit": lambda: weapon(1),
    "2dcrit": lambda: weapon(2),
    "3dcrit+5": lambda: weapon(3, 9) + 5,
    "4dcrit-dcrit": lambda: weapon(4, 6) - weapon(1),
    "4d6kh3": lambda: d6.highest(4, 3),
    "2d20kl": lambda: d(20).lowest(2, 1),
    "7d8dl2": lambda: d(8).highest(7, 5),
    "6d4dh2": lambda: d(4).lowest(6, 4),
    "3d6kh3": lambda: 3 @ d6,
    "3d1kh2": lambda: 2 @ d(1),
    "40d6kh25": lambda: d6.highest(40, 25),
    "3d6!": lambda: 3 @ d6.explode(depth=18),
    "10-2d2!": lambda: 10 - 2 @ d(2).explode(depth=48),
    "5d6>=4": lambda: successes(5, 6, 4),
    "8d10>=8-3d>=6": lambda: successes(8, 10, 8) - successes(3, 6, 6),
    "3d>=0+2d>=6": lambda: successes(3, 6, 0) + successes(2, 6, 6),
    "2d66": lambda: 2 @ (10 * d6 + d6),
}


@pytest.mark.parametrize("text", ORACLES)
def test_odds_agree_with_icepool(text):
    die = ORACLES[text]()
    for target in [*range(-12, 40), *range(40, 160, 7)]:
        assert chance(text, target) == exact(die.probability(">=", target)), target


@pytest.mark.parametrize(
    ("target", "expected"), [(5, 0.861111), (10, 0.242241), (15, 0.086705), (20, 0.029080), (30, 0.003270)]
)
def test_the_odds_of_a_plain_save(target, expected):
    assert round(chance("save", target), 6) == expected
    assert round(save_chance(0, target), 6) == expected


def test_a_botch_fails_whatever_the_adds():
    assert chance("save+20", 5) == save_chance(20, 5) == exact(Fraction(35, 36))


@pytest.mark.parametrize(("first", "second"), [(0, 0), (5, -2), (1, 4), (900, 0)])
def test_opposed_odds_agree_with_icepool(first, second):
    ours, theirs = (
        save().map(lambda n, adds=adds: n if n == BOTCH else n + adds) for adds in (first, second)
    )
    expected = [(ours - theirs).probability(comparison, 0) for comparison in (">", "==", "<")]
    assert list(opposed_chance(first, second)) == [exact(each) for each in expected]


@pytest.mark.parametrize("adds", [[4], [0, 9], [-6, 2, 12], [-400, 420]])
def test_odds_of_working_together_agree_with_icepool(adds):
    die = sum(save().map(lambda n, each=each: 0 if n == BOTCH else n + each) for each in adds)
    for target in (-3, 0, 1, 10, 25, 40):
        assert together_chance(adds, target) == exact(die.probability(">=", target))


@pytest.mark.parametrize("count", range(1, 9))
def test_the_lowest_total_is_exactly_certain(count):
    assert chance(f"{count}dcrit", count) == 1


def test_huge_targets_and_adds_are_certain_or_hopeless():
    huge = 10**400
    assert (chance("3d6!", huge), chance("3d6!", -huge)) == (0, 1)
    assert (save_chance(0, huge), save_chance(huge, 0)) == (0, exact(Fraction(35, 36)))
    assert (together_chance([1, 2], huge), together_chance([1, 2], -huge)) == (0, 1)
    assert opposed_chance(huge, 0)[2] == exact(Fraction(35, 36 * 36))


@pytest.mark.parametrize(
    ("text", "target", "expected"),
    [
        # An even number of totals, symmetrical about the middle.
        ("1999d6", 6997, Fraction(1, 2)),
        ("1999dcrit", 6997, Fraction(1, 2)),
        ("999d100", 50450, Fraction(1, 2)),
        ("1999d6>=4", 1000, Fraction(1, 2)),
        ("d1000000", 750_001, Fraction(1, 4)),
        ("2000d1000kh", 1000, 1 - Fraction(999, 1000) ** 2000),
        # With so many dice, the one dropped is all but certain to be a 1.
        ("401d6dl", 1403, Fraction(1, 2)),
    ],
)
def test_large_rolls_stay_exact(text, target, expected):
    assert chance(text, target) == exact(expected)


@pytest.mark.parametrize(
    "text", ["2000d1000000", "d1000000!", "1000d100kh500", "+".join(["50d100kh40"] * 40)]
)
def test_a_roll_too_large_to_work_out_is_refused(text):
    with pytest.raises(RuleError, match="too large to work out"):
        chance(text, 10)


def test_the_building_blocks_bound_their_own_work():
    with pytest.raises(RuleError, match="too large"):
        together_chance([10**12, 0], 10)
    with pytest.raises(RuleError, match="too large"):
        weapon_distribution(10**12)


def test_distributions_add_shift_and_negate():
    margin = sum_distribution(2, 6).shift(3).add(sum_distribution(1, 4).negate())
    assert (margin.offset, margin.mean, margin.exactly(14)) == (1, exact(7.5), exact(Fraction(1, 144)))
    assert weapon_distribution(1).mean == exact(4.2)
    assert weapon_distribution(0).exactly(0) == 1


def test_a_botch_is_the_only_save_that_totals_two():
    assert save_distribution().exactly(2) == exact(Fraction(1, 36))
    assert save_distribution(botches=False).exactly(2) == 0
    assert save_distribution().at_least(10) == exact(save().probability(">=", 10))


def test_a_cached_distribution_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        save_distribution().probabilities[3] = 1
