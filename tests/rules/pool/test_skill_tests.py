from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from campaign.templatetags.ui import dice
from rules.dice.rolls import GivenDice
from rules.explain import Number
from rules.pool import odds, skill_tests
from rules.pool.skill_tests import DicePool, Difficulty


def hand(count, raises=0, extra=0):
    return DicePool(Number.of("Body", count), "Rope", raises, Number.of("Health", extra))


def best_by_trying_every_placement(values, raises):
    placements = combinations_with_replacement(range(len(values)), raises)
    return max(sum(value + on.count(at) >= 4 for at, value in enumerate(values)) for on in placements)


def every_result(count, raises, extra):
    throws = product(range(1, 7), repeat=count)
    return Counter(max(best_by_trying_every_placement(values, raises) + extra, 0) for values in throws)


@pytest.mark.parametrize(("raises", "expected"), [(0, 0.5), (1, 0.7199), (2, 0.8646), (3, 0.9367)])
def test_five_dice_on_hard_with_each_grade_of_gear(raises, expected):
    assert round(float(odds.chance(hand(5, raises), Difficulty.HARD)), 4) == expected


@pytest.mark.parametrize(("health", "expected"), [(0, 3), (-1, 2)])
def test_superior_gear_lifts_the_two_and_the_three(health, expected):
    attempt = skill_tests.roll(hand(4, 3, health), GivenDice([1, 2, 3, 5]))
    assert attempt.successes.value == expected
    assert [face.raised for face in attempt.throw.faces] == [0, 2, 1, 0]
    assert "2 success, raised to 4" in dice([attempt.throw])


def test_the_seven_difficulties():
    assert [each.needs() for each in Difficulty] == [0, 1, 1, 2, 3, 4, 6]
    assert Difficulty.VERY_HARD.needs(very_hard=5) == 5


def test_only_the_unwell_can_fail_an_easy_test():
    assert odds.chance(hand(1), Difficulty.EASY) == 1
    assert odds.chance(hand(1, extra=-1), Difficulty.EASY) == Fraction(1, 2)


@pytest.mark.parametrize(("count", "raises", "extra"), list(product([1, 2, 4], range(4), [-2, 0, 1])))
def test_rolls_and_odds_match_trying_every_placement_on_every_throw(count, raises, extra):
    expected, mine = every_result(count, raises, extra), hand(count, raises, extra)
    throws = product(range(1, 7), repeat=count)
    assert Counter(skill_tests.settle(mine, values).successes.value for values in throws) == expected
    assert odds.successes(mine) == {made: Fraction(ways, 6**count) for made, ways in expected.items()}


def test_opposed_odds_match_every_pair_of_throws():
    pairs = list(product(every_result(3, 1, -1).elements(), every_result(2, 2, 0).elements()))
    found = odds.contest(hand(3, 1, -1), hand(2, 2))
    assert found.win == Fraction(sum(a > b for a, b in pairs), len(pairs))
    assert found.tie == Fraction(sum(a == b for a, b in pairs), len(pairs))
    assert found.lose == Fraction(sum(a < b for a, b in pairs), len(pairs))
