"""The schemas of the Book's poisons and antidotes."""

from dataclasses import dataclass

from rules.tnt.entries import Count, DiceCount, Gear


@dataclass(frozen=True, kw_only=True)
class Dose(Gear):
    """`ranger_level` is the least at which a Ranger can brew it."""

    dice: DiceCount
    ranger_level: Count


@dataclass(frozen=True, kw_only=True)
class Poison(Dose):
    """The attribute that it attacks is named when it is used."""


@dataclass(frozen=True, kw_only=True)
class Antidote(Dose):
    """Works on a poison of as many dice or fewer."""
