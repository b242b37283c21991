"""The Tunnels & Trolls variant: frozen values in and out, with the dice and the Book passed in."""

from rules.tnt.arms import Missile
from rules.tnt.attributes import ATTRIBUTE_NAMES, ATTRIBUTES, adds_for, attribute_named
from rules.tnt.beings import heal, hurt, work_out
from rules.tnt.book import Book, Table, check_entries, standard_book
from rules.tnt.creatures import CreatureSheet
from rules.tnt.entries import (
    Ammunition,
    Armour,
    CharacterClass,
    Edge,
    Gear,
    God,
    Kit,
    MagicItem,
    Race,
    RangedWeapon,
    Shield,
    Ware,
    Weapon,
)
from rules.tnt.gear import check_gear, item_weight, unpack
from rules.tnt.house import HouseRules
from rules.tnt.levels import edges_at_level, level_for_xp, xp_for_level, xp_to_next_level
from rules.tnt.sheet import Score, Sheet
from rules.tnt.values import ARMOUR, COMBAT, Creature, EdgePick, Effect, Hero, Item, Modifier, State, Where
from rules.tnt.view import CombatRoll, View, combat_rating

__all__ = [
    "ARMOUR",
    "ATTRIBUTES",
    "ATTRIBUTE_NAMES",
    "COMBAT",
    "Ammunition",
    "Armour",
    "Book",
    "CharacterClass",
    "CombatRoll",
    "Creature",
    "CreatureSheet",
    "Edge",
    "EdgePick",
    "Effect",
    "Gear",
    "God",
    "Hero",
    "HouseRules",
    "Item",
    "Kit",
    "MagicItem",
    "Missile",
    "Modifier",
    "Race",
    "RangedWeapon",
    "Score",
    "Sheet",
    "Shield",
    "State",
    "Table",
    "View",
    "Ware",
    "Weapon",
    "Where",
    "adds_for",
    "attribute_named",
    "check_entries",
    "check_gear",
    "combat_rating",
    "edges_at_level",
    "heal",
    "hurt",
    "item_weight",
    "level_for_xp",
    "standard_book",
    "unpack",
    "work_out",
    "xp_for_level",
    "xp_to_next_level",
]
