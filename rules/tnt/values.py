"""What is stored about a character or a creature: choices and what was spent, never totals.

Races, classes, gods, Edges and items are given by their printed names.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.tnt.past import Past

COMBAT = "combat"
ARMOUR = "armour"
# What a line is called when players may not know where it comes from.
UNKNOWN = "Something unknown"


class Where(StrEnum):
    WIELDED = "wielded"
    WORN = "worn"
    PACK = "pack"
    STORED = "stored"


class State(StrEnum):
    WELL = "well"
    INCAPACITATED = "incapacitated"
    DYING = "dying"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Item:
    """`id` is the caller's own and means nothing to the rules.

    `attribute` and `power` are a magic item's, and `spent` is the ESS, re-rolls or journey gone from each.

    Ammunition is counted in shots. `loot` is in no table, and has its own `weight` and `worth` for each one.
    """

    item: str
    where: Where = Where.PACK
    quantity: int = 1
    plus: int = 0
    cut_down: bool = False
    attribute: str = ""
    power: int = 0
    id: int | str | None = None
    built: bool = False
    backed: bool = False
    giant: bool = False
    loot: bool = False
    weight: int = 0
    worth: int = 0
    note: str = ""
    spent: int = 0
    destination: str = ""
    # For GMs only: what those in the stack really are, each with its number. The other fields are its looks.
    truths: tuple["Item", ...] = field(default=(), repr=False)

    @property
    def real(self) -> "Item":
        """What the first of the stack works as."""
        return self.truths[0] if self.truths else self

    @property
    def realities(self) -> tuple["Item", ...]:
        return self.truths or (self,)

    @property
    def _strength(self) -> str:
        if self.item.endswith("Potion"):
            return f"({self.power}d6)"
        if self.item.endswith("Charm"):
            return f"({self.power} re-roll{'s' * (self.power > 1)})"
        sizes = {"Essence Ring": f"({self.power} ESS)", "Home Stone": f"({2**self.power:,} people)"}
        return sizes.get(self.item, f"+{self.power}")

    @property
    def label(self) -> str:
        if self.power:
            return f"{self.item}{f' of {self.attribute}' if self.attribute else ''} {self._strength}"
        bow = " and ".join(word for word in ("Built" * self.built, "Backed" * self.backed) if word)
        words = ("Giant" * self.giant, "Cut-down" * self.cut_down, bow, self.item)
        name = " ".join(word for word in words if word)
        return f"{name} +{self.plus}" if self.plus else name

    @property
    def counted(self) -> str:
        return self.label if self.quantity == 1 else f"{self.label} × {self.quantity:,}"


@dataclass(frozen=True, slots=True)
class EdgePick:
    edge: str
    rank: int = 1
    choice: str = ""

    @property
    def label(self) -> str:
        details = [self.choice] if self.choice else []
        if self.rank > 1:
            details.append(f"rank {self.rank}")
        return f"{self.edge} ({', '.join(details)})" if details else self.edge


@dataclass(frozen=True, slots=True)
class Modifier:
    """`target` is an attribute such as "STR", or "combat" or "armour"."""

    target: str
    amount: int


@dataclass(frozen=True, slots=True)
class Effect:
    """Of several effects with one name only the strongest counts, unless they are marked `stacks`."""

    name: str
    modifiers: tuple[Modifier, ...] = ()
    stacks: bool = False
    # It counts only against attackers with one of these tags.
    against: tuple[str, ...] = ()
    # Why it does nothing for now.
    idle: str = ""
    # It takes no attribute below this. At 0 nothing stops it.
    floor: int = 0
    # It multiplies STR and CON by this and divides DEX, or below 0 the reverse.
    scale: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Hero:
    """Anyone with a full sheet. `gold` is in hundredths; `dead` means that the GM has confirmed it."""

    name: str
    race: str
    character_class: str
    attributes: Mapping[str, int]
    god: str = ""
    order: str = ""
    homeland: str = ""
    motivation: str = ""
    backstory: str = ""
    xp: int = 0
    gold: int = 0
    lost: Mapping[str, int] = field(default_factory=dict)
    # The part of `lost` that a Curse or a shrinking allows for: see `rules.tnt.stages`.
    earlier: Mapping[str, int] = field(default_factory=dict)
    # Losses beyond `lost` that the end of a bonus excused: see `rules.tnt.allowances`.
    excused: Mapping[str, int] = field(default_factory=dict)
    edges: tuple[EdgePick, ...] = ()
    items: tuple[Item, ...] = ()
    effects: tuple[Effect, ...] = ()
    pack_dropped: bool = False
    dead: bool = False
    # These only travel in a file. 0 is the level that its XP gives.
    level_taken: int = 0
    nature: tuple[str, ...] = ()
    portrait: bytes = b""
    past: Past = field(default_factory=Past)


@dataclass(frozen=True, slots=True)
class Creature:
    """Anyone with a Monster Rating. A boss has a `con_mr`, which takes damage in place of its `mr`."""

    name: str
    mr: int
    con_mr: int | None = None
    damage: int = 0
    armour: int = 0
    effects: tuple[Effect, ...] = ()
    tags: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    # In yards, and 0 if it does not shoot.
    missile_range: int = 0
    powers: tuple[str, ...] = ()
    # Below 0 it is a surplus, as with a character.
    spent_ess: int = 0
    earlier: Mapping[str, int] = field(default_factory=dict, hash=False)
    excused: Mapping[str, int] = field(default_factory=dict, hash=False)

    @property
    def lost(self) -> dict[str, int]:
        return {name: points for name, points in (("CON", self.damage), ("ESS", self.spent_ess)) if points}
