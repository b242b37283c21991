from functools import cache

import icepool
import pytest

from rules.pool import Gear, Grade, Health
from tests.rules.adventures.odds.trials import about, ending, odds, pool_hero

CLIMB = "{test Climb complex then end up else end down}"


@pytest.mark.parametrize(
    ("before", "chance"),
    [
        ("", 1 / 2),
        ("{harm 1}", 1 / 8),
        ("{harm 2} {heal 3}", 1 / 2),
        # One +1 helps if one die succeeds and either of the others shows 3.
        ("{loot a rope (simple, Climb)}", 1 / 2 + 3 / 8 * 5 / 9),
        ("{loot a rope (simple, Climb)} {lose rope}", 1 / 2),
    ],
)
def test_health_and_gear_change_a_test(before, chance):
    assert odds(before + CLIMB, pool_hero(skills={"Climb": 1})).endings["up"] == about(chance)


def test_a_lone_hero_who_is_unconscious_is_dead():
    assert ending("{harm 3} {end out}", pool_hero()) == "dead"
    assert ending("{harm 3} {end out}", pool_hero(health=Health.GREAT)) == "out"


def test_the_unconscious_wake_in_a_die_of_hours_if_a_companion_stands():
    strong, weak = pool_hero(health=Health.GREAT), pool_hero(20)
    text = "{harm 3} {time 2 hours} {test Body nearly impossible then end awake}"
    passes = 20 @ icepool.Die([0, 1])
    assert odds(text, weak, strong).endings["awake"] == about(2 / 6 * passes.probability(">=", 8))


def test_coins_and_gear_answer_conditions():
    owner = pool_hero(copper=150, gear=(Gear("Iron key", Grade.SIMPLE),))
    assert ending("{loot 5 silver} {pay 2 gold} {if has key and not gold 1c then end in}", owner) == "in"


@cache
def _wins(mine, theirs):
    """Exactly, for four dice against three, after so many steps of harm to each."""
    if 3 in (mine, theirs):
        return theirs == 3
    a, b = ((dice @ icepool.Die([0, 1]) - hurt).clip(0) for dice, hurt in ((4, mine), (3, theirs)))
    win, lose = (a - b).probability(">", 0), (a - b).probability("<", 0)
    return (win * _wins(mine, theirs + 1) + lose * _wins(mine + 1, theirs)) / (win + lose)


def test_a_duel_is_won_as_often_as_exact_arithmetic_says():
    assert odds("{fight a Hound, Body 3; end won}", pool_hero(4)).endings["won"] == about(_wins(0, 0))
