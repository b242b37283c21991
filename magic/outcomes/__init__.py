"""What powers do. Nothing here knows a power by name, only by the kinds of part that it has."""

from magic.outcomes.applying import Departure, Raising, Sequel, take_effect
from magic.outcomes.cast import Cast, damage_of, describe, spendable_ess
from magic.outcomes.checks import check, surcharge

__all__ = [
    "Cast",
    "Departure",
    "Raising",
    "Sequel",
    "check",
    "damage_of",
    "describe",
    "spendable_ess",
    "surcharge",
    "take_effect",
]
