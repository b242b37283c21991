"""What a game has ready for one party at one danger, in the words of its cues."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import TypeVar

T = TypeVar("T")

# A band is fitted if its chance is no further than this from the one that was asked for.
NEAR = 0.05


class Danger(StrEnum):
    EASY = "easy"
    FAIR = "fair"
    HARD = "hard"
    DEADLY = "deadly"


class Hazard(Enum):
    """What gets someone past a trap."""

    DODGE = auto()
    NOTICE = auto()
    ENDURE = auto()


class Haul(Enum):
    POCKETS = auto()
    CACHE = auto()
    HOARD = auto()


class Deed(Enum):
    """What the narrator gives experience for."""

    FIGHT = auto()
    TRAP = auto()
    BOSS = auto()


@dataclass(frozen=True, slots=True)
class Chances:
    """The party's, against an ordinary band and against the boss."""

    band: float
    boss: float


@dataclass(frozen=True, slots=True)
class Band:
    """`foes` follows `fight` in a cue, and `seen` is what players are told that they see."""

    foes: str
    seen: str
    chance: float


@dataclass(frozen=True)
class Stores:
    """`traps` and `comfort` are whole steps. Each of `hauls` and `wanderers` follows `loot` or `fight`."""

    bands: Sequence[Band]
    boss: Band
    wanderers: Sequence[str]
    traps: Mapping[Hazard, str]
    hauls: Mapping[Haul, Sequence[str]]
    comfort: str
    # Whole steps. A GM judges experience, so only stores for the narrator have any.
    rewards: Mapping[Deed, str] = field(default_factory=dict)


def strongest(choices: Sequence[T], suits: Callable[[T], bool]) -> T:
    """Of choices that grow stronger, the last that suits, or failing that the first."""
    return choices[max(bisect_left(choices, True, key=lambda each: not suits(each)) - 1, 0)]


def nearest(bands: Sequence[Band], chance: float) -> list[Band]:
    """Those that are fitted, the best first, or failing that the best alone."""
    ranked = sorted(bands, key=lambda band: (abs(band.chance - chance), -band.chance))
    return [band for band in ranked if abs(band.chance - chance) <= NEAR] or ranked[:1]
