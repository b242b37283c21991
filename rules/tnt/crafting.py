"""Who can make what, and the level, days and materials that it takes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import isqrt

from rules.errors import RuleError
from rules.money import GP
from rules.tnt.book import Book
from rules.tnt.character_file import MAX_POWER
from rules.tnt.entries import Ammunition, Armour, Dose, MagicItem, RangedWeapon, Shield, Ware, Weapon
from rules.tnt.values import Hero, Item
from rules.tnt.wares import item_price, lot_of, variants_of, ware_of


@dataclass(frozen=True, slots=True)
class Trade:
    name: str
    classes: tuple[str, ...]
    edge: str

    @property
    def who(self) -> str:
        classes, edge = ", ".join(f"a {name}" for name in self.classes), f"the {self.edge} Edge"
        return f"{classes} or {edge}" if classes else edge

    def open_to(self, hero: Hero) -> bool:
        return hero.character_class in self.classes or any(pick.edge == self.edge for pick in hero.edges)


ENCHANTING = Trade("Magic items", ("Wizard", "Cleric"), "Enchanting")
POTIONS = Trade("Potions", ("Wizard", "Cleric"), "Brew Potions")
POISONS = Trade("Poisons and antidotes", ("Ranger",), "Brew Poison")
SMITHING = Trade("Weapons and armour", (), "Smithing")
TRADES = (ENCHANTING, POTIONS, POISONS, SMITHING)


@dataclass(frozen=True, slots=True)
class Recipe:
    """`price` is the worth of the work: for an enhancement, that of the plus alone."""

    item: Item
    trade: Trade
    price: int
    level: int
    days: int
    materials: int


def level_for(price: int) -> int:
    """The square root of the price in GP, rounded up, and at least 1."""
    return isqrt(max(-(-price // GP), 1) - 1) + 1


def trade_of(ware: Ware | None) -> Trade | None:
    match ware:
        case MagicItem():
            return POTIONS if ware.kind.endswith("potion") else ENCHANTING
        case Dose():
            return POISONS
        case Weapon() | RangedWeapon() | Ammunition() | Armour() | Shield():
            return SMITHING
    return None


def recipe(item: Item, book: Book) -> Recipe:
    ware = ware_of(item, book)
    trade = trade_of(ware)
    if trade is None:
        raise RuleError(f"No craft makes {item.label}.")
    if item.plus:
        raise RuleError("Make the plain item first. Enhancing it is a job of its own.")
    plain = _priced(item, trade, item_price(item, book), book)
    return replace(plain, level=ware.ranger_level) if isinstance(ware, Dose) else plain


def can_be_enhanced(item: Item, book: Book) -> bool:
    ware = ware_of(item, book)
    return ware is not None and "plus" in variants_of(ware)


def enhancement(item: Item, plus: int, book: Book) -> Recipe:
    """Pluses do not add up, so an old one takes nothing off the price of a better."""
    if not can_be_enhanced(item, book):
        raise RuleError(f"Only a weapon, a suit or a shield can be enhanced, and {item.label} is none.")
    if plus <= item.plus:
        raise RuleError(f"{item.label} needs a plus above {item.plus} to gain anything.")
    made = replace(item, plus=plus, quantity=1)
    return _priced(made, ENCHANTING, item_price(made, book) - item_price(replace(made, plus=0), book), book)


def why_not(hero: Hero, level: int, wanted: Recipe) -> str:
    if not wanted.trade.open_to(hero):
        return f"Making {wanted.trade.name.lower()} takes {wanted.trade.who}."
    if level < wanted.level:
        return f"{wanted.item.label} takes level {wanted.level:,}, and {hero.name} is level {level:,}."
    return ""


def recipes(hero: Hero, book: Book) -> list[Recipe]:
    """All that the hero's trades make, at every power, easiest first."""
    wares = [ware for ware in book.items if (trade := trade_of(ware)) and trade.open_to(hero)]
    found = [recipe(item, book) for ware in wares for item in _sizes(ware)]
    return sorted(found, key=lambda each: each.level)


def _sizes(ware: Ware) -> Iterator[Item]:
    for power in range(1, MAX_POWER + 1) if isinstance(ware, MagicItem) else [0]:
        yield Item(ware.name, quantity=lot_of(ware), power=power)


def _priced(item: Item, trade: Trade, price: int, book: Book) -> Recipe:
    level = level_for(price)
    return Recipe(item, trade, price, level, level, price * book.house.materials_percent // 100)
