"""The chance of every total of a roll."""

import heapq
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules.errors import RuleError

Chances: TypeAlias = NDArray[np.float64]

# Open-ended rolls are followed until going on is less likely than this, far below rounding error.
NEGLIGIBLE = 1e-18
MAX_TOTALS = 1_100_000
# Direct convolution keeps tiny chances precise; past this many products an FFT is much faster.
_MAX_DIRECT = 30_000_000


def too_large() -> RuleError:
    return RuleError("That roll is too large to work out exact odds for. Try fewer dice or fewer sides.")


@dataclass(frozen=True, eq=False)
class Distribution:
    """`probabilities[i]` is the chance of the total `offset + i`. They add up to 1."""

    offset: int
    probabilities: Chances

    def __post_init__(self) -> None:
        # Distributions are cached and share arrays.
        self.probabilities.setflags(write=False)

    @classmethod
    def constant(cls, total: int) -> "Distribution":
        return cls(total, np.ones(1))

    @property
    def mean(self) -> float:
        return self.offset + float(np.arange(len(self.probabilities)) @ self.probabilities)

    def add(self, other: "Distribution") -> "Distribution":
        """The sum of this roll and an independent one."""
        return Distribution(self.offset + other.offset, _convolve(self.probabilities, other.probabilities))

    def shift(self, amount: int) -> "Distribution":
        return Distribution(self.offset + amount, self.probabilities)

    def negate(self) -> "Distribution":
        return Distribution(1 - self.offset - len(self.probabilities), self.probabilities[::-1])

    def repeat(self, count: int) -> "Distribution":
        """The sum of `count` independent rolls like this one."""
        if count < 1:
            return Distribution.constant(0)
        if count * (len(self.probabilities) - 1) >= MAX_TOTALS:
            raise too_large()
        half = self.repeat(count // 2)
        doubled = half.add(half)
        return doubled.add(self) if count % 2 else doubled

    def exactly(self, total: int) -> float:
        place = total - self.offset
        return float(self.probabilities[place]) if 0 <= place < len(self.probabilities) else 0.0

    def at_least(self, target: int) -> float:
        place = target - self.offset
        if place <= 0:
            return 1.0
        if place >= len(self.probabilities):
            return 0.0
        # Dividing by both parts cancels rounding, so that a certainty is exactly 1.
        misses, hits = float(self.probabilities[:place].sum()), float(self.probabilities[place:].sum())
        return hits / (hits + misses)


def add_all(distributions: Iterable[Distribution]) -> Distribution:
    """The sum of independent rolls. The narrowest are added first, which keeps long sums quick."""
    heap = [(len(each.probabilities), place, each) for place, each in enumerate(distributions)]
    heapq.heapify(heap)
    while len(heap) > 1:
        (_, place, first), (_, _, second) = heapq.heappop(heap), heapq.heappop(heap)
        both = first.add(second)
        heapq.heappush(heap, (len(both.probabilities), place, both))
    return heap[0][2] if heap else Distribution.constant(0)


def sum_distribution(count: int, sides: int = 6) -> Distribution:
    """The sum of `count` dice."""
    if not 1 <= sides <= MAX_TOTALS:
        raise RuleError(f"There are no odds for a die with {sides} sides.")
    return Distribution(1, np.full(sides, 1 / sides)).repeat(count)


@cache
def save_distribution(*, botches: bool = True) -> Distribution:
    """A save before adds; only a botch totals 2. `botches=False` assumes that it did not botch."""
    weapon = weapon_distribution(2).probabilities
    # Two weapon dice roll over as a save does, except that they carry on after a first 1-1.
    chances = np.maximum(weapon - np.pad(weapon[:-2], (2, 0)) / 36, 0)
    if botches:
        chances[2] = 1 / 36
    return Distribution(0, chances / chances.sum())


def weapon_distribution(count: int) -> Distribution:
    """Weapon dice with criticals, before adds."""
    if count < 1:
        return Distribution.constant(0)
    throw = np.pad(sum_distribution(count).probabilities, (count, 0))
    critical = np.zeros_like(throw)
    critical[6 if count == 1 else count :: count] = 6.0**-count
    ordinary = np.maximum(throw - critical, 0)
    chances, unfinished = ordinary, float(critical.sum())
    while unfinished > NEGLIGIBLE:
        chances = _convolve(chances, critical)
        chances[: len(ordinary)] += ordinary
        unfinished *= float(critical.sum())
    return Distribution(0, chances)


def explosions(sides: int) -> int:
    """How many throws of an exploding die are worth following."""
    return math.ceil(math.log(NEGLIGIBLE, 1 / sides))


def exploding_distribution(count: int, sides: int) -> Distribution:
    chances = np.repeat((1 / sides) ** np.arange(1.0, explosions(sides) + 1), sides)
    chances[sides - 1 :: sides] = 0
    return Distribution(1, chances).repeat(count)


def successes_distribution(count: int, least: int, sides: int = 6) -> Distribution:
    """How many of `count` dice show `least` or more."""
    misses = min(max(least - 1, 0), sides)
    if misses in (0, sides):
        return Distribution.constant(0 if misses else count)
    return Distribution(0, np.array([misses, sides - misses]) / sides).repeat(count)


def d66_distribution(count: int) -> Distribution:
    faces = [1 <= total % 10 <= 6 for total in range(11, 67)]
    return Distribution(11, np.array(faces) / 36).repeat(count)


def best_distribution(count: int, keep: int, sides: int) -> Distribution:
    """The `keep` highest of `count` dice.

    Cases are split by the lowest kept face and by how many dice beat it. Those dice are
    uniform over the higher faces, so each case is a plain sum of smaller dice.
    """
    chances = np.zeros(keep * (sides - 1) + 1)
    for lowest, weights in enumerate(_lowest_kept(count, keep, sides), start=1):
        excess = np.array(weights[-1:])
        for weight in reversed(weights[:-1]):
            excess = np.concatenate([[weight], _spread(excess, sides - lowest)])
        start = keep * (lowest - 1)
        chances[start : start + len(excess)] += excess
    return Distribution(keep, chances)


def _lowest_kept(count: int, keep: int, sides: int) -> Iterable[list[float]]:
    """For each face, the chances that it is the lowest kept and that 0, 1, 2... dice beat it."""
    # Whole numbers, because the factors overflow a float long before 2,000 dice.
    dropped, outcomes = count - keep, sides**count
    choices, ties = [1], [1]
    for step in range(1, keep):
        choices.append(choices[-1] * (count - step + 1) // step)
        ties.append(ties[-1] * (dropped + step) // step)
    for face in range(1, sides + 1):
        # rest[i]: the ways for dropped + i + 1 dice to show at most `face`, with at most `dropped` below it.
        rest, ways, too_low = [], face**dropped, (face - 1) ** (dropped + 1)
        for tie in ties:
            ways = ways * face - tie * too_low
            rest.append(ways)
        weights, higher = [], 1
        for above in range(keep if face < sides else 1):
            weights.append(choices[above] * higher * rest[keep - above - 1] / outcomes)
            higher *= sides - face
        yield weights


def _spread(chances: Chances, sides: int) -> Chances:
    """Convolve with one fair die, in linear time."""
    running = np.cumsum(np.concatenate([np.zeros(sides), chances, np.zeros(sides - 1)]))
    return np.asarray((running[sides:] - running[:-sides]) / sides, dtype=np.float64)


def _convolve(first: Chances, second: Chances) -> Chances:
    length = len(first) + len(second) - 1
    if length > MAX_TOTALS:
        raise too_large()
    if len(first) * len(second) <= _MAX_DIRECT:
        return np.asarray(np.convolve(first, second), dtype=np.float64)
    size = 1 << (length - 1).bit_length()
    chances = np.fft.irfft(np.fft.rfft(first, size) * np.fft.rfft(second, size), size)
    return np.maximum(chances[:length], 0)
