"""The seven attributes and their adds."""

from rules.dice.expression import ATTRIBUTE_NAMES as ATTRIBUTE_NAMES
from rules.names import match_name, name_key

ATTRIBUTES = tuple(ATTRIBUTE_NAMES)
MELEE_ATTRIBUTES = ("STR", "DEX", "LUC")
INCAPACITATED_AT = 2

_BY_FULL_NAME = {name_key(full): short for short, full in ATTRIBUTE_NAMES.items()}


def attribute_named(typed: str) -> str:
    """`LUC` for "luc", "LUCK" or "Luck"; anything unknown is refused with a hint."""
    if typed in ATTRIBUTE_NAMES:
        return typed
    return _BY_FULL_NAME.get(name_key(typed)) or match_name(typed, ATTRIBUTES, "attribute")


def adds_for(score: int) -> int:
    if score > 12:
        return score - 12
    return score - 9 if score < 9 else 0
