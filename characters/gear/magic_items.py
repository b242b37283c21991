"""What a magic item seems to be able to do. Nothing here looks at an item's truth."""

import re

from characters.loaded import LoadedCharacter
from characters.models import Item
from rules import tnt
from rules.clock import format_time
from rules.tnt.wares import charges_of

_DRINKS = re.compile(r"\b(potion|elixir|draught|philtre|vial|phial)s?\b", re.IGNORECASE)
_STONES = re.compile(r"\bstones?\b", re.IGNORECASE)


def kind_of(ware: tnt.Ware | None) -> str:
    return ware.kind if isinstance(ware, tnt.MagicItem) else ""


def drinkable(item: tnt.Item, ware: tnt.Ware | None) -> bool:
    """Loot goes by its name, so that the offer of a drink says nothing of what is in the bottle."""
    return bool(_DRINKS.search(item.item)) if item.loot else kind_of(ware).endswith("_potion")


def is_stone(item: tnt.Item, ware: tnt.Ware | None) -> bool:
    """Loot goes by its name here too."""
    return bool(_STONES.search(item.item)) if item.loot else kind_of(ware) == "home_stone"


def potions_at_hand(owner: LoadedCharacter) -> list[Item]:
    return [item for item, value in owner.carried if drinkable(value, tnt.ware_of(value, owner.book))]


def enhancement_for(ware: tnt.Ware | None) -> str:
    """The name of the enhancement that fits it, if any does."""
    if isinstance(ware, tnt.Weapon | tnt.RangedWeapon):
        return "Weapon Enhancement"
    return "Armour Enhancement" if isinstance(ware, tnt.Armour | tnt.Shield) else ""


def charges_left(item: Item, ware: tnt.Ware | None) -> str:
    full, kind = charges_of(item.value, ware), kind_of(ware)
    if kind == "home_stone":
        return "resting" if item.spent else "ready"
    return f"{max(full - item.spent, 0)}/{full} {'ESS' if kind == 'ring' else 'left'}" if full else ""


def remarks(item: Item, ware: tnt.Ware | None) -> str:
    kind, said = kind_of(ware), []
    if kind == "home_stone" or item.destination:
        said.append(f"Leads to {item.destination}." if item.destination else "It leads nowhere yet.")
    if isinstance(ware, tnt.MagicItem) and ware.is_worn and item.where != tnt.Where.WORN:
        said.append("Works only while worn.")
    if item.recharges is not None and charges_of(item.value, ware):
        said.append(f"{'Next point' if kind == 'ring' else 'Ready again'}: {format_time(item.recharges)}.")
    return " ".join(said)
