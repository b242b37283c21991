"""The schemas of the Book's tables. Costs are in hundredths of a GP, weights in units, ranges in yards."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.money import MAX_MONEY
from rules.tables import Entry as Entry, Name as Name

Count = Annotated[int, Field(ge=0, le=1_000_000)]
DiceCount = Annotated[int, Field(ge=0, le=100)]
Hands = Annotated[int, Field(ge=1, le=2)]
AttributeName = Literal["STR", "DEX", "CON", "INT", "LUC", "CHA", "ESS"]


@dataclass(frozen=True, kw_only=True)
class Race(Entry):
    """The race roll raises one of `raises` and lowers one of `lowers`; a race with neither does not roll."""

    raises: tuple[AttributeName, ...] = ()
    lowers: tuple[AttributeName, ...] = ()
    abilities: tuple[Name, ...] = ()
    points_per_level: Count = 1
    people: str = ""

    @property
    def rolls(self) -> bool:
        return bool(self.raises or self.lowers)


@dataclass(frozen=True, kw_only=True)
class CharacterClass(Entry):
    """`melee_per_level` is a guide for choosing a class. It is shown and never added to a roll."""

    primary: tuple[AttributeName, ...]
    secondary: tuple[AttributeName, ...]
    melee_per_level: Count
    magic: Literal["", "spells", "miracles"] = ""
    cost_factor: Annotated[int, Field(ge=1, le=100)] = 1

    @property
    def needs_god(self) -> bool:
        return self.magic == "miracles"


@dataclass(frozen=True, kw_only=True)
class Patron(Entry):
    """A god or an order. Its `cheap` powers cost half and its `dear` ones double.

    With `waives_class_cost`, a class that pays double, such as the Paladin, does not.
    """

    cheap: tuple[Name, ...] = ()
    dear: tuple[Name, ...] = ()
    waives_class_cost: bool = False


@dataclass(frozen=True, kw_only=True)
class Order(Patron):
    """A school of magic, which those who cast spells may join."""


@dataclass(frozen=True, kw_only=True)
class God(Patron):
    people: Name
    list: Literal["good", "evil"]


@dataclass(frozen=True, kw_only=True)
class Edge(Entry):
    """Each rank adds `bonus` to what `improves` names, if it names anything that is on the sheet."""

    ranks: Annotated[int, Field(ge=1, le=10)] = 1
    choice: Literal["", "family", "armour"] = ""
    improves: Literal[
        "", "combat", "weapon", "armour", "dodge", "shot_range", "throw_range", AttributeName
    ] = ""
    bonus: Count = 0


@dataclass(frozen=True, kw_only=True)
class Ware(Entry):
    """Anything that can be owned."""

    cost: Annotated[int, Field(ge=0, le=MAX_MONEY)] = 0
    weight: Count = 0


@dataclass(frozen=True, kw_only=True)
class Weapon(Ware):
    """A melee weapon. `range` is how far it can be thrown."""

    kind: Literal["small", "1h", "1½h", "2h", "polearm"]
    family: Name
    dice: DiceCount
    range: Count
    two_handed_bonus: DiceCount = 0

    @property
    def hands(self) -> int:
        return 2 if self.kind in ("2h", "polearm") else 1


@dataclass(frozen=True, kw_only=True)
class RangedWeapon(Ware):
    """One with no `ammunition` is itself thrown. With `melee_dice` it also serves as a 1h weapon."""

    family: Name
    dice: DiceCount
    range: Count
    hands: Hands
    ammunition: str = ""
    slow: bool = False
    melee_dice: DiceCount = 0


@dataclass(frozen=True, kw_only=True)
class Ammunition(Ware):
    kind: Name
    shots: Count


@dataclass(frozen=True, kw_only=True)
class Armour(Ware):
    hits: Count


@dataclass(frozen=True, kw_only=True)
class Shield(Ware):
    hits: Count
    dice: DiceCount = 0


@dataclass(frozen=True, kw_only=True)
class Gear(Ware):
    """Something that matters to the rules only by its cost and weight."""


@dataclass(frozen=True, kw_only=True)
class Kit(Ware):
    contents: tuple[Name, ...]


@dataclass(frozen=True, kw_only=True)
class MagicItem(Ware):
    """`cost` is the price at power 1; each further point of power doubles it."""

    kind: Literal[
        "amulet",
        "home_stone",
        "ring",
        "charm",
        "disposable_charm",
        "restorative_potion",
        "enhancement_potion",
        "cursed_potion",
        "weapon_enhancement",
        "armour_enhancement",
    ]

    @property
    def is_worn(self) -> bool:
        """Whether it works only while it is worn."""
        return self.kind in ("amulet", "ring")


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
