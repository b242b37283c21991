"""Exact odds for dice expressions and saves."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, reduce

import numpy as np

from rules.dice.distribution import (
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
from rules.dice.expression import Expression, Kind, Term
from rules.dice.notation import ready
from rules.dice.outcomes import Arithmetic, Outcomes
from rules.errors import RuleError

_BOTCH = 1 / 36
_NO_BOTCH = 35 / 36
_KEEPS = (Kind.KEEP_HIGHEST, Kind.KEEP_LOWEST, Kind.DROP_HIGHEST, Kind.DROP_LOWEST)
# Counted, not timed, so that every machine refuses the same rolls. A unit is about a microsecond.
_MAX_KEEP_WORK = 1_200_000


def chance(
    expression: str | Expression, target: int | None = None, adds: Mapping[str, int] | None = None
) -> float:
    """The chance that the expression totals `target` or more, or else makes its own target. A botch fails."""
    expression = ready(expression, adds)
    target, every = _target_of(expression, target), expression.every_term
    _check_size(every)
    plain = not any(term.terms for term in expression.terms)
    total = _plain_sum(expression.terms) if plain else _sum(expression.terms, Arithmetic())
    return _NO_BOTCH ** sum(term.kind is Kind.SAVE for term in every) * total.at_least(target)


def outcomes_of(expression: Expression) -> Outcomes:
    """The chance of each total, for a roll that cannot botch."""
    if any(term.kind is Kind.SAVE for term in expression.every_term):
        raise RuleError("A save can botch, so its totals do not tell all.")
    _check_size(expression.every_term)
    return _sum(expression.terms, Arithmetic())


def _check_size(every: Sequence[Term]) -> None:
    if sum(map(_totals, every)) > MAX_TOTALS or sum(map(_keep_work, every)) > _MAX_KEEP_WORK:
        raise too_large()


def _target_of(expression: Expression, given: int | None) -> int:
    target = expression.target if given is None else given
    if target is None:
        raise RuleError("Odds need a target: the total to meet or beat.")
    if expression.target not in (None, target):
        raise RuleError(f"There are two targets, {expression.target} and {given}. Give only one.")
    return target


def _plain_sum(terms: Sequence[Term]) -> Distribution:
    return add_all(_distribution(term) if term.sign > 0 else _distribution(term).negate() for term in terms)


def _sum(terms: Sequence[Term], arithmetic: Arithmetic) -> Outcomes:
    plain = [term for term in terms if not term.terms]
    parts = [_compound(term, arithmetic) for term in terms if term.terms]
    return reduce(arithmetic.add, parts + ([Outcomes.of(_plain_sum(plain))] if plain else []))


def _compound(term: Term, arithmetic: Arithmetic) -> Outcomes:
    if term.kind is Kind.BRACKETS:
        total = _sum(term.terms, arithmetic)
    else:
        total = _sum(term.terms[:1], arithmetic)
        for factor in term.terms[1:]:
            operation = arithmetic.divide if factor.divides else arithmetic.multiply
            total = operation(total, _sum([factor], arithmetic))
    return total if term.sign > 0 else total.negate()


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
        case Kind.NUMBER | Kind.ATTRIBUTE:
            return Distribution.constant(term.constant)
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
            raise ValueError(f"{term.kind} has no dice of its own")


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
