"""The chances of totals that lie far apart, as those of a product do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules.dice.distribution import Chances, Distribution, too_large

Totals: TypeAlias = NDArray[np.int64]

# Pairs of totals for one whole expression. Counted, not timed, so that every machine refuses the same rolls.
MAX_PAIRS = 3_000_000
_MAX_INTEGER = 2**62
# A sum of totals that lie this close is a convolution, which costs about as much as this many pairs a total.
_MAX_DENSE, _PAIRS_A_TOTAL = 500_000, 2


@dataclass(frozen=True, eq=False)
class Outcomes:
    """`chances[i]` is the chance of `totals[i]`. The totals are in rising order."""

    totals: Totals
    chances: Chances

    @classmethod
    def of(cls, distribution: Distribution) -> "Outcomes":
        possible = np.flatnonzero(distribution.probabilities)
        return cls(possible.astype(np.int64) + distribution.offset, distribution.probabilities[possible])

    @property
    def width(self) -> int:
        return int(self.totals[-1]) - int(self.totals[0]) + 1

    @property
    def largest(self) -> int:
        return max(-int(self.totals[0]), int(self.totals[-1]))

    def dense(self) -> Distribution:
        chances = np.bincount(self.totals - self.totals[0], self.chances)
        return Distribution(int(self.totals[0]), np.asarray(chances, dtype=np.float64))

    def negate(self) -> "Outcomes":
        return Outcomes(-self.totals[::-1], self.chances[::-1])

    def at_least(self, target: int) -> float:
        reached = self.totals >= max(-_MAX_INTEGER, min(target, _MAX_INTEGER))
        misses, hits = float(self.chances[~reached].sum()), float(self.chances[reached].sum())
        return hits / (hits + misses)


class Arithmetic:
    """Combines independent rolls, and refuses before any step that would take it past its limit."""

    def __init__(self) -> None:
        self._left = MAX_PAIRS

    def add(self, first: Outcomes, second: Outcomes) -> Outcomes:
        _must_fit(first.largest + second.largest)
        width = first.width + second.width
        if width <= _MAX_DENSE and width * _PAIRS_A_TOTAL < len(first.totals) * len(second.totals):
            self._spend(width * _PAIRS_A_TOTAL)
            return Outcomes.of(first.dense().add(second.dense()))
        return self._paired(first, second, np.add.outer)

    def multiply(self, first: Outcomes, second: Outcomes) -> Outcomes:
        _must_fit(first.largest * second.largest)
        return self._paired(first, second, np.multiply.outer)

    def divide(self, first: Outcomes, second: Outcomes) -> Outcomes:
        # A divisor cannot be 0, but rounding can leave a trace of a chance there.
        real = second.totals != 0
        return self._paired(first, Outcomes(second.totals[real], second.chances[real]), np.floor_divide.outer)

    def _paired(
        self, first: Outcomes, second: Outcomes, operation: Callable[[Totals, Totals], Totals]
    ) -> Outcomes:
        self._spend(len(first.totals) * len(second.totals))
        every = operation(first.totals, second.totals).ravel()
        order = np.argsort(every, kind="stable")
        totals, starts = np.unique(every[order], return_index=True)
        # Unlike bincount, reduceat adds in pairs, which keeps a sum of a million chances precise.
        chances = np.add.reduceat(np.outer(first.chances, second.chances).ravel()[order], starts)
        return Outcomes(totals, chances)

    def _spend(self, pairs: int) -> None:
        self._left -= pairs
        if self._left < 0:
            raise too_large()


def _must_fit(largest: int) -> None:
    if largest >= _MAX_INTEGER:
        raise too_large()
