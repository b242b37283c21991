"""What a character file holds beyond the sheet's numbers. No rule reads any of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class XpChange:
    amount: int
    reason: str


@dataclass(frozen=True, slots=True)
class LevelGains:
    level: int
    gains: Mapping[str, int]
    edge: str = ""


@dataclass(frozen=True, slots=True)
class Death:
    level: int
    cause: str = ""


@dataclass(frozen=True, slots=True)
class Resurrection:
    """`means` finishes "Raised ...". `debt` is the part of `gold` still owed, and both are in hundredths."""

    means: str
    xp: int = 0
    gold: int = 0
    debt: int = 0


@dataclass(frozen=True, slots=True)
class LastingEffect:
    """`seconds` is what it has left, or None if it lasts until it is ended."""

    effect: str
    changes: Mapping[str, int] = field(default_factory=dict)
    seconds: int | None = None
    condition: str = ""
    against: tuple[str, ...] = ()
    note: str = ""
    magical: bool = False
    harmful: bool = False
    stacks: bool = False
    ends_when_hurt: bool = False
    floor: int = 0
    scale: int = 0


@dataclass(frozen=True, slots=True)
class Past:
    """Each list has its oldest first."""

    xp_log: tuple[XpChange, ...] = ()
    level_ups: tuple[LevelGains, ...] = ()
    deaths: tuple[Death, ...] = ()
    resurrections: tuple[Resurrection, ...] = ()
    # Dead and gone, by the GM's word.
    gone: bool = False
    epitaph: str = ""
    effects: tuple[LastingEffect, ...] = ()
    # The names of what could not leave the campaign that the file came from.
    left_behind: tuple[str, ...] = ()
