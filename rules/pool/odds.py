"""The exact chances of a trial, before it is rolled."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.pool.skill_tests import LEAST_SUCCESS, SIDES, DicePool, Difficulty, place_raises


@dataclass(frozen=True)
class Contest:
    win: Fraction
    tie: Fraction
    lose: Fraction


def successes(hand: DicePool) -> dict[int, Fraction]:
    """The chance of each number of successes."""
    count = max(hand.dice.value, 0)
    ways: Counter[int] = Counter()
    for made, number in _ways(count, hand.raises):
        ways[max(made + hand.extra.value, 0)] += number
    return {made: Fraction(number, SIDES**count) for made, number in sorted(ways.items())}


def chance(hand: DicePool, difficulty: Difficulty, very_hard: int = 4) -> Fraction:
    needed = difficulty.needs(very_hard)
    return sum((odds for made, odds in successes(hand.at(difficulty)).items() if made >= needed), Fraction())


def contest(mine: DicePool, theirs: DicePool) -> Contest:
    win = tie = Fraction()
    against = successes(theirs)
    for made, odds in successes(mine).items():
        win += odds * sum(other for matched, other in against.items() if matched < made)
        tie += odds * against.get(made, 0)
    return Contest(win, tie, 1 - win - tie)


@lru_cache(maxsize=512)
def _ways(count: int, raises: int) -> tuple[tuple[int, int], ...]:
    """How many throws give each number of successes. Gear lifts at most `raises` dice, so only that many
    of the nearest misses are remembered."""
    states: Counter[tuple[int, tuple[int, ...]]] = Counter({(0, ()): 1})
    for _ in range(count):
        before, states = states, Counter()
        for (hits, misses), number in before.items():
            states[hits + 1, misses] += number * (SIDES - LEAST_SUCCESS + 1)
            for miss in range(1, LEAST_SUCCESS):
                states[hits, tuple(sorted((*misses, miss), reverse=True)[:raises])] += number
    ways: Counter[int] = Counter()
    for (hits, misses), number in states.items():
        ways[hits + sum(face.success for face in place_raises(misses, raises))] += number
    return tuple(ways.items())
