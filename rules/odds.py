"""Exact odds for dice expressions and saves."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import assert_never

import numpy as np

from rules.distribution import (
    MAX_TOTALS,
    Distribution,
    add_all,
    best_distribution,
    d66_distribution,
    exploding_distribution,
    explosions,
    save_distribution,
    successes_distribution,
    sum_distribution,
    too_large,
    weapon_distribution,
)
from rules.expression import Expression, Kind, Term
from rules.notation import parse

__all__ = [
    "Distribution",
    "chance",
    "opposed_chance",
    "save_chance",
    "save_distribution",
    "sum_distribution",
    "together_chance",
    "weapon_distribution",
]

_BOTCH = 1 / 36
_NO_BOTCH = 35 / 36
_KEEPS = (Kind.KEEP_HIGHEST, Kind.KEEP_LOWEST, Kind.DROP_HIGHEST, Kind.DROP_LOWEST)
# Counted, not timed, so that every machine refuses the same rolls. A unit is about a microsecond.
_MAX_KEEP_WORK = 1_200_000


def chance(expression: str | Expression, target: int) -> float:
    """The chance that the expression totals `target` or more. A botch fails."""
    terms = (parse(expression) if isinstance(expression, str) else expression).terms
    if sum(map(_totals, terms)) > MAX_TOTALS or sum(map(_keep_work, terms)) > _MAX_KEEP_WORK:
        raise too_large()
    total = add_all(_distribution(term) if term.sign > 0 else _distribution(term).negate() for term in terms)
    return _NO_BOTCH ** sum(term.kind is Kind.SAVE for term in terms) * total.at_least(target)


@lru_cache(maxsize=4096)
def save_chance(adds: int, target: int) -> float:
    """The chance of making a save. A botch fails whatever the adds."""
    return _NO_BOTCH * save_distribution(botches=False).at_least(target - adds)


@lru_cache(maxsize=4096)
def opposed_chance(adds_a: int, adds_b: int) -> tuple[float, float, float]:
    """The chances that the first side wins, ties and loses. A botch loses, and two botches tie."""
    lead, neither, one = adds_a - adds_b, _NO_BOTCH**2, _BOTCH * _NO_BOTCH
    return (
        neither * _margin().at_least(1 - lead) + one,
        neither * _margin().exactly(-lead) + _BOTCH**2,
        neither * _margin().at_least(1 + lead) + one,
    )


def together_chance(adds: Sequence[int], target: int) -> float:
    """The chance that several saves add up to `target`. Whoever botches gives 0, adds included."""
    return _together(tuple(sorted(adds)), target)


@lru_cache(maxsize=1024)
def _together(adds: tuple[int, ...], target: int) -> float:
    if sum(abs(each) + len(save_distribution().probabilities) for each in adds) > MAX_TOTALS:
        raise too_large()
    return add_all(map(_contribution, adds)).at_least(target)


def _contribution(adds: int) -> Distribution:
    save = save_distribution(botches=False).shift(adds)
    start, end = save.offset, save.offset + len(save.probabilities)
    low = min(start, 0)
    chances = np.zeros(max(end, 1) - low)
    chances[start - low : end - low] = _NO_BOTCH * save.probabilities
    chances[-low] += _BOTCH
    return Distribution(low, chances)


@cache
def _margin() -> Distribution:
    """One save less another, when neither botches."""
    save = save_distribution(botches=False)
    return save.add(save.negate())


def _distribution(term: Term) -> Distribution:
    """The term's totals without its sign, assuming no botch."""
    match term.kind:
        case Kind.NUMBER:
            return Distribution.constant(term.number)
        case Kind.SUM:
            return sum_distribution(term.count, term.sides)
        case Kind.SAVE:
            return save_distribution(botches=False)
        case Kind.D66:
            return d66_distribution(term.count)
        case Kind.CRITICAL:
            return weapon_distribution(term.count)
        case Kind.EXPLODE:
            return exploding_distribution(term.count, term.sides)
        case Kind.SUCCESSES:
            return successes_distribution(term.count, term.number, term.sides)
        case Kind.KEEP_HIGHEST | Kind.DROP_LOWEST:
            return best_distribution(term.count, term.kept, term.sides)
        case Kind.KEEP_LOWEST | Kind.DROP_HIGHEST:
            # The lowest dice are the highest ones turned upside down.
            best = best_distribution(term.count, term.kept, term.sides)
            return best.negate().shift(term.kept * (term.sides + 1))
        case _:
            assert_never(term.kind)


def _totals(term: Term) -> int:
    """An upper bound on the length of the term's distribution, known before any work is done."""
    if term.kind in (Kind.SAVE, Kind.CRITICAL):
        return 12 * term.count + 300
    if term.kind is Kind.EXPLODE:
        return term.count * term.sides * explosions(term.sides)
    if term.kind is Kind.SUCCESSES:
        return term.count
    if term.kind is Kind.D66:
        return term.count * 56
    return (term.kept if term.kind in _KEEPS else term.count) * term.sides


def _keep_work(term: Term) -> int:
    """Keeping takes a step for each face and kept die: an array pass and some long multiplication."""
    if term.kind not in _KEEPS:
        return 0
    steps, bits = term.kept * term.sides, term.count * term.sides.bit_length()
    return steps * (15 + steps // 200 + bits * bits // 2_000_000)
