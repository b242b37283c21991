"""Rolls made ready for many runs. Each is one look-up in its exact chances."""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from rules.adventures.cue_values import Quantity
from rules.counts import Count
from rules.dice import notation
from rules.dice.expression import Expression
from rules.dice.odds import outcomes_of
from rules.errors import RuleError

T = TypeVar("T")
Draw = Callable[[], int]


class Draws(Random):
    """It serves as `Dice` too."""

    def roll(self, sides: int) -> int:
        return self.randint(1, sides)

    def one_of(self, options: Sequence[T], chances: Iterable[float]) -> Callable[[], T]:
        ends, random = list(accumulate(chances))[:-1], self.random
        return lambda: options[bisect(ends, random())]

    def counting(self, count: Count | None) -> Draw:
        """No number at all is 1."""
        if isinstance(count, Expression):
            return self._total(count, 1, 0)
        number = 1 if count is None else count
        return lambda: number

    def amount(self, quantity: Quantity) -> Draw:
        if len(quantity.rolls) == 1:
            return self._total(quantity.rolls[0].expression, quantity.rolls[0].worth, quantity.fixed)
        fixed, parts = quantity.fixed, [self._total(it.expression, it.worth, 0) for it in quantity.rolls]
        return (lambda: fixed + sum(part() for part in parts)) if parts else lambda: fixed

    def _total(self, expression: Expression, worth: int, fixed: int) -> Draw:
        """A total below 0 counts as 0."""
        try:
            found = outcomes_of(expression)
        except RuleError:
            return lambda: fixed + max(notation.roll(expression, self).total, 0) * worth
        totals = [fixed + max(total, 0) * worth for total in found.totals.tolist()]
        return self.one_of(totals, found.chances.tolist())
