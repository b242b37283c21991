"""What powers do. Nothing here knows a power by name, only by the kinds of part that it has."""

from magic.outcomes.apply import Departure, PendingResurrection, Sequel, take_effect
from magic.outcomes.cast import Cast, damage_of, describe
from magic.outcomes.checks import check, surcharge

__all__ = [
    "Cast",
    "Departure",
    "PendingResurrection",
    "Sequel",
    "check",
    "damage_of",
    "describe",
    "surcharge",
    "take_effect",
]
