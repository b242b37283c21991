"""Many throws at once: each is one look-up in a table of equally likely totals."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules.dice.distribution import sum_distribution, weapon_distribution

Ints: TypeAlias = NDArray[np.int32]

_SLOTS = 1 << 16
# Past this many dice a sum follows the bell curve closely, and all of them never match.
MOST_TABLED = 30
DIE_MEAN, DIE_VARIANCE = 3.5, 35 / 12


def throw(counts: Ints, shape: tuple[int, ...], criticals: bool, rng: np.random.Generator) -> Ints:
    """The totals of `counts` dice, broadcast to `shape`."""
    size = shape[0] * shape[1]
    slots = rng.bit_generator.random_raw(size // 4 + 1).view(np.uint16)[:size].reshape(shape)
    if counts.max() <= MOST_TABLED:
        return dice_table(criticals).take(counts * _SLOTS + slots).astype(np.int32)
    tabled = dice_table(criticals).take(np.minimum(counts, MOST_TABLED) * _SLOTS + slots)
    many = counts.astype(np.float32)
    bell = many * DIE_MEAN + np.sqrt(many * DIE_VARIANCE) * rng.standard_normal(shape, np.float32)
    return np.where(counts > MOST_TABLED, np.rint(bell), tabled).astype(np.int32)


@cache
def dice_table(criticals: bool) -> NDArray[np.uint8]:
    """A row of slots for each number of dice. Under 1 throw in 100,000 would not fit in a byte."""
    rows = []
    for count in range(MOST_TABLED + 1):
        roll = weapon_distribution(count) if criticals else sum_distribution(count)
        ends = np.rint(np.cumsum(roll.probabilities) * _SLOTS).astype(np.int64)
        totals = np.minimum(roll.offset + np.arange(len(ends)), 255).astype(np.uint8)
        rows.append(np.repeat(totals, np.diff(ends, prepend=0)))
    return np.concatenate(rows)
