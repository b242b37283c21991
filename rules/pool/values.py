"""What is stored about a character of the dice-pool game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

ATTRIBUTES = {
    "Body": "Muscle, speed and toughness.",
    "Intellect": "Wits, judgement and learning.",
    "Social": "Charm, and standing among others.",
    "Emotion": "Nerve, and a steady mind under strain.",
    "Magic": "A gift for spells and more than mortal feats.",
}
MAX_ATTRIBUTE = 20
# A skill's name at each number of dice.
RANKS = ("Untrained", "Learnt", "Competent", "Mastered")
MAX_SKILL = 3


class Health(StrEnum):
    """From best to worst."""

    GREAT = "great"
    HEALTHY = "healthy"
    INJURED = "injured"
    BADLY_INJURED = "badly_injured"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"

    @property
    def label(self) -> str:
        special = {"great": "Great health", "injured": "Sick, injured or tired"}
        return special.get(self.value) or self.value.replace("_", " ").capitalize()

    @property
    def modifier(self) -> int:
        """Added to the successes of every test."""
        return {"great": 1, "injured": -1, "badly_injured": -2}.get(self.value, 0)

    @property
    def vigour(self) -> int:
        """From 0, for the dead, to 5."""
        return list(reversed(Health)).index(self)

    @property
    def left(self) -> int:
        """For a gauge: 3 for anyone unhurt, and 0 for those who cannot act."""
        return min(max(self.vigour - 1, 0), 3)

    @property
    def can_act(self) -> bool:
        return self not in (Health.UNCONSCIOUS, Health.DEAD)

    @property
    def effect(self) -> str:
        if self.modifier:
            return f"{self.modifier:+} success{'es' * (abs(self.modifier) > 1)}".replace("-", "−")
        return {"unconscious": "Out for 1d6 hours", "dead": "The story ends"}.get(self.value, "No change")

    def is_better_than(self, other: "Health") -> bool:
        return list(Health).index(self) < list(Health).index(other)

    def worse(self, steps: int = 1) -> "Health":
        """So many levels down the track, or up it if `steps` is negative, stopping at either end."""
        levels = list(Health)
        return levels[min(max(levels.index(self) + steps, 0), len(levels) - 1)]


class Grade(IntEnum):
    """Its value is how many +1s the gear gives."""

    SIMPLE = 1
    AVERAGE = 2
    SUPERIOR = 3

    @property
    def label(self) -> str:
        return self.name.capitalize()


@dataclass(frozen=True, slots=True)
class Gear:
    """`id` is the caller's own and means nothing to the rules."""

    name: str
    grade: Grade = Grade.SIMPLE
    skills: tuple[str, ...] = ()
    id: int | None = None


@dataclass(frozen=True, slots=True)
class Grant:
    """Points that a GM gave, or took back."""

    skill_points: int
    attribute_points: int
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Hero:
    """`skills` holds only the trained ones, and may name some that are in no Book."""

    name: str
    attributes: Mapping[str, int]
    skills: Mapping[str, int] = field(default_factory=dict)
    health: Health = Health.HEALTHY
    gear: tuple[Gear, ...] = ()
    copper: int = 0
    # Granted by the GM and not yet spent.
    attribute_points: int = 0
    skill_points: int = 0
    backstory: str = ""
    # These only travel in a file.
    motivation: str = ""
    portrait: bytes = b""
    grants: tuple[Grant, ...] = ()

    def attribute(self, name: str) -> int:
        """An attribute that came into play after the character was made starts at 1."""
        return self.attributes.get(name, 1)

    def skill(self, name: str) -> int:
        return self.skills.get(name, 0)

    def best_gear(self, skill: str) -> Gear | None:
        fitting = (gear for gear in self.gear if skill in gear.skills)
        return max(fitting, key=lambda gear: gear.grade, default=None)
