"""Experience for time at the table."""

from fractions import Fraction

XP_AN_HOUR = {"poor": 50, "average": 100, "excellent": 150}


def xp_for_play(hours: Fraction, rate: int) -> int:
    """Part of an hour counts in proportion, rounded down."""
    return int(hours * rate)
