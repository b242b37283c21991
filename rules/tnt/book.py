"""The Book: every table of the game, and the house rules that it is read with."""

from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from rules.tables import Entry, Table, check_entries, printed_rows
from rules.tnt.entries import (
    Ammunition,
    Antidote,
    Armour,
    CharacterClass,
    Edge,
    Gear,
    God,
    Kit,
    MagicItem,
    Order,
    Poison,
    Race,
    RangedWeapon,
    Shield,
    Ware,
    Weapon,
)
from rules.tnt.house import HouseRules
from rules.tnt.monsters import Monster
from rules.tnt.powers import Power

UNARMED = "unarmed"

E = TypeVar("E", bound=Entry)
W = TypeVar("W", bound=Ware)
_WARES: dict[str, type[Ware]] = {
    "weapons": Weapon,
    "ranged_weapons": RangedWeapon,
    "ammunition": Ammunition,
    "armour": Armour,
    "shields": Shield,
    "kits": Kit,
    "gear": Gear,
    "poisons": Poison,
    "antidotes": Antidote,
    "magic_items": MagicItem,
}


@dataclass(frozen=True)
class Book:
    races: Table[Race]
    classes: Table[CharacterClass]
    gods: Table[God]
    # None is printed: magical orders are the GM's to make.
    orders: Table[Order]
    edges: Table[Edge]
    items: Table[Ware]
    powers: Table[Power]
    monsters: Table[Monster]
    house: HouseRules

    def with_house(self, house: HouseRules) -> "Book":
        """The same tables, shared and not copied, under other house rules."""
        return replace(self, house=house)

    def wares(self, kind: type[W]) -> tuple[W, ...]:
        """One part of the price list, such as `book.wares(Armour)`."""
        return tuple(ware for ware in self.items if isinstance(ware, kind))

    @property
    def ownable(self) -> tuple[Ware, ...]:
        """The price list, and the hidden wares that someone may still have."""
        return (*self.items, *self.items.archived)

    @property
    def families(self) -> tuple[str, ...]:
        named = (ware.family for ware in self.ownable if isinstance(ware, Weapon | RangedWeapon))
        return (*dict.fromkeys(named), UNARMED)

    def choices_for(self, edge: Edge) -> tuple[str, ...]:
        if edge.choice == "armour":
            return tuple(suit.name for suit in self.ownable if isinstance(suit, Armour))
        return self.families if edge.choice == "family" else ()


def _load(table: str, schema: type[E]) -> list[E]:
    return check_entries(schema, printed_rows("rules.tnt", table))


@cache
def standard_book() -> Book:
    """The printed tables under the default house rules."""
    wares = [ware for table, schema in _WARES.items() for ware in _load(table, schema)]
    return Book(
        races=Table("race", _load("races", Race)),
        classes=Table("class", _load("classes", CharacterClass)),
        gods=Table("god", _load("gods", God)),
        orders=Table("order", ()),
        edges=Table("Edge", _load("edges", Edge)),
        items=Table("item", wares),
        powers=Table("power", _load("powers", Power)),
        monsters=Table("monster", _load("monsters", Monster)),
        house=HouseRules(),
    )
