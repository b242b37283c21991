"""Armour that counts only against some attackers."""

from collections.abc import Collection
from dataclasses import replace

from rules.tnt.beings import Being


def facing(being: Being, tags: Collection[str]) -> Being:
    """The same being when its attackers have these tags. Work it out for its armour against them."""
    met = set(tags)
    effects = (replace(each, against=()) if met & set(each.against) else each for each in being.effects)
    return replace(being, effects=tuple(effects))
