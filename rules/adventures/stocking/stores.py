"""What a game has ready for one party at one danger, in the words of its cues."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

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


def nearest(bands: Sequence[Band], chance: float) -> list[Band]:
    """Those that are fitted, the best first, or failing that the best alone."""
    ranked = sorted(bands, key=lambda band: (abs(band.chance - chance), -band.chance))
    return [band for band in ranked if abs(band.chance - chance) <= NEAR] or ranked[:1]
