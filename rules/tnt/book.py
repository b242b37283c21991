"""The Book: every table of the game, and the house rules that it is read with."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from rules.errors import RuleError
from rules.names import name_key, name_keys, unknown_name
from rules.tnt.doses import Antidote, Poison
from rules.tnt.entries import (
    Ammunition,
    Armour,
    CharacterClass,
    Edge,
    Entry,
    Gear,
    God,
    Kit,
    MagicItem,
    Order,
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


class Table(Generic[E]):
    """Entries in printed order. `table[name]` matches loosely, and refuses an unknown name with a hint.

    An archived entry is found by name, for the sheets that have it, but is never listed.
    """

    def __init__(self, what: str, entries: Iterable[E], archived: Iterable[E] = ()) -> None:
        self.what = what
        self.archived = tuple(archived)
        self._entries = tuple(entries)
        self._by_name = {entry.name: entry for entry in self._entries}
        self._by_key: dict[str, E] = {}
        for entry in (*self._entries, *self.archived):
            for name in (entry.name, *entry.aliases):
                if any(self._by_key.setdefault(key, entry) is not entry for key in name_keys(name)):
                    raise RuleError(f'More than one {what} is called "{name}".')

    def __iter__(self) -> Iterator[E]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def __getitem__(self, name: str) -> E:
        entry = self.find(name)
        if entry is None:
            raise unknown_name(name, self._by_name, self.what)
        return entry

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._by_name)

    def find(self, name: str) -> E | None:
        return self._by_name.get(name) or self._by_key.get(name_key(name))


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
    def families(self) -> tuple[str, ...]:
        named = (ware.family for ware in self.items if isinstance(ware, Weapon | RangedWeapon))
        return (*dict.fromkeys(named), UNARMED)

    def choices_for(self, edge: Edge) -> tuple[str, ...]:
        if edge.choice == "armour":
            return tuple(suit.name for suit in self.wares(Armour))
        return self.families if edge.choice == "family" else ()


def check_entries(schema: type[E], rows: Iterable[object]) -> list[E]:
    """Turn plain rows into entries, or refuse with the row and field at fault."""
    adapter = TypeAdapter(schema)
    entries = []
    for number, row in enumerate(rows, 1):
        try:
            entries.append(adapter.validate_python(row))
        except ValidationError as error:
            fault = error.errors()[0]
            place = ", ".join([f"{schema.__name__} {number}", *map(str, fault["loc"])])
            raise RuleError(f"{place}: {fault['msg']}.") from error
    return entries


def _load(table: str, schema: type[E]) -> list[E]:
    text = (files("rules.tnt") / "data" / f"{table}.toml").read_text(encoding="utf-8")
    return check_entries(schema, tomllib.loads(text)[table])


@cache
def standard_book() -> Book:
    """The printed tables under the default house rules."""
    wares: list[Ware] = [
        *_load("weapons", Weapon),
        *_load("ranged_weapons", RangedWeapon),
        *_load("ammunition", Ammunition),
        *_load("armour", Armour),
        *_load("shields", Shield),
        *_load("kits", Kit),
        *_load("gear", Gear),
        *_load("poisons", Poison),
        *_load("antidotes", Antidote),
        *_load("magic_items", MagicItem),
    ]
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
