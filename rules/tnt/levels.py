"""Experience and levels. The printed table stops at 30; its formula does not."""

from fractions import Fraction
from math import isqrt

_XP_STEP = 150
_LEVELS_PER_EDGE = 3


def xp_for_level(level: int) -> int:
    return _XP_STEP * level * (level - 1)


def level_for_xp(xp: int) -> int:
    return (1 + isqrt(1 + 4 * (max(xp, 0) // _XP_STEP))) // 2


def xp_to_next_level(xp: int) -> int:
    return xp_for_level(level_for_xp(xp) + 1) - xp


def edges_at_level(level: int) -> int:
    """How many picks of an Edge a character has had by this level."""
    return level // _LEVELS_PER_EDGE


XP_AN_HOUR = {"poor": 50, "average": 100, "excellent": 150}


def xp_for_play(hours: Fraction, rate: int) -> int:
    """Part of an hour counts in proportion, rounded down."""
    return int(hours * rate)
