"""The least and the most that a roll can come to, known before any die is thrown."""

from collections.abc import Iterable

from rules.dice.expression import Kind, Term
from rules.errors import RuleError

MAX_RESULT = 10**12
# How many throws of open-ended dice to allow for: in a result's size, and in a divisor, which has no end.
_LUCKY, _ENDLESS = 10, 10**30

Range = tuple[int, int]


def range_of(terms: Iterable[Term], throws: int = 1) -> Range:
    """Of the terms' sum. Open-ended dice count as thrown at most `throws` times."""
    ranges = [_signed(term, throws) for term in terms]
    return sum(low for low, _ in ranges), sum(high for _, high in ranges)


def check_range(terms: tuple[Term, ...]) -> None:
    """Refuse what could divide by zero or grow too large. Attributes wait until their adds are known."""
    for term in terms:
        if term.kind is Kind.BRACKETS:
            check_range(term.terms)
        for place, factor in enumerate(term.terms if term.kind is Kind.PRODUCT else ()):
            check_range((factor,))
            if factor.divides and factor.known:
                _check_divisor(factor)
            if place:
                _check_size((Term(Kind.PRODUCT, terms=term.terms[: place + 1]),))
    _check_size(terms)


def _check_size(terms: tuple[Term, ...]) -> None:
    if all(term.known for term in terms) and max(map(abs, range_of(terms, _LUCKY))) > MAX_RESULT:
        raise RuleError(f"That result could be too large: the limit is {MAX_RESULT:,}.")


def _check_divisor(term: Term) -> None:
    low, high = _signed(term, _ENDLESS)
    if low == high == 0:
        why = "" if term.kind is Kind.NUMBER else f": {term.text} is 0"
        raise RuleError(f"That divides by zero{why}.")
    if low <= 0 <= high:
        how = "can come to 0" if 0 in (low, high) else "can fall on either side of 0"
        raise RuleError(f"That could divide by zero: {term.text} {how}.")


def _signed(term: Term, throws: int) -> Range:
    low, high = _unsigned(term, throws)
    return (low, high) if term.sign > 0 else (-high, -low)


def _unsigned(term: Term, throws: int) -> Range:
    match term.kind:
        case Kind.NUMBER | Kind.ATTRIBUTE:
            return term.constant, term.constant
        case Kind.BRACKETS:
            return range_of(term.terms, throws)
        case Kind.PRODUCT:
            return _product(term.terms, throws)
        case Kind.SUM:
            return term.count, term.count * term.sides
        case Kind.SAVE | Kind.CRITICAL | Kind.EXPLODE:
            return term.dice, term.dice * term.sides * throws
        case Kind.D66:
            return 11 * term.count, 66 * term.count
        case Kind.SUCCESSES:
            return (term.count if term.number <= 1 else 0), term.count
        case _:
            return term.kept, term.kept * term.sides


def _product(factors: tuple[Term, ...], throws: int) -> Range:
    """No divisor's range holds 0, so the extremes lie at the corners."""
    ends = (1, 1)
    for factor in factors:
        corners = [factor.applied(end, other) for other in _signed(factor, throws) for end in ends]
        ends = min(corners), max(corners)
    return ends
