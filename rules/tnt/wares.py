"""What an item is: its entry in the Book, the variants that it comes in, its weight and its price."""

from rules.errors import RuleError
from rules.tnt.attributes import ATTRIBUTES
from rules.tnt.book import Book
from rules.tnt.entries import Ammunition, Armour, Gear, MagicItem, RangedWeapon, Shield, Ware, Weapon
from rules.tnt.values import Item

VARIANTS = ("plus", "cut_down", "built", "backed", "giant", "attribute", "power")
GIANT_FACTOR = 5
YARDS_PER_BOW_ADD = 10
# Each further plus doubles it.
_FIRST_PLUS = 50_00


def ware_of(item: Item, book: Book) -> Ware | None:
    """Loot is plain gear of its own making, even if it is named like something in the Book."""
    if item.loot:
        return Gear(name=item.item, description=item.note, cost=item.worth, weight=item.weight)
    return book.items.find(item.item)


def variants_of(ware: Ware) -> tuple[str, ...]:
    """The details that an item of this ware may have."""
    match ware:
        case RangedWeapon(family="bows"):
            return ("plus", "built", "backed", "giant")
        case Weapon() | RangedWeapon():
            return ("plus", "giant")
        case Armour():
            return ("plus", "cut_down")
        case Shield():
            return ("plus",)
        case MagicItem():
            return ("attribute", "power") if attributes_for(ware) else ("power",)
    return ()


def attributes_for(ware: Ware) -> tuple[str, ...]:
    """The attributes that an item of this ware can be made for."""
    match ware:
        case MagicItem(kind="restorative_potion"):
            return ("CON", "ESS")
        case MagicItem(kind="amulet" | "enhancement_potion" | "cursed_potion"):
            return ATTRIBUTES
    return ()


def magic_kind(item: Item, book: Book) -> str:
    """The kind of magic item that it is, if it is one."""
    ware = ware_of(item, book)
    return ware.kind if isinstance(ware, MagicItem) else ""


def charges_of(item: Item, ware: Ware | None) -> int:
    """What one of them holds when full: ESS, re-rolls or a journey."""
    match ware:
        case MagicItem(kind="ring" | "charm" | "disposable_charm"):
            return item.power
        case MagicItem(kind="home_stone"):
            return 1
    return 0


def lot_of(ware: Ware) -> int:
    """How many the listed cost and weight are for: a quiver's shots, or else one."""
    return max(ware.shots, 1) if isinstance(ware, Ammunition) else 1


def item_weight(item: Item, ware: Ware) -> int:
    """The weight of the whole quantity."""
    weight = ware.weight // 2 if item.cut_down else ware.weight
    return weight * (GIANT_FACTOR if item.giant else 1) * item.quantity // lot_of(ware)


def item_price(item: Item, book: Book, listed: int | None = None) -> int:
    """The full price of the whole quantity. `listed` stands in for the Book's cost of the plain ware."""
    ware = ware_of(item, book)
    if ware is None:
        raise RuleError(f"{item.item} is not in the rules, so it has no price.")
    price = ware.cost if listed is None else listed
    if item.cut_down:
        price //= 2
    price = price * (2 + item.built + item.backed) // 2
    if item.giant:
        price *= GIANT_FACTOR
    if item.power:
        price <<= item.power - 1
    if item.plus:
        price += _FIRST_PLUS << (item.plus - 1)
    return price * item.quantity // lot_of(ware)


def item_dice(item: Item, dice: int) -> int:
    """A giant weapon rolls half as many again, rounded up."""
    return dice + (dice + 1) // 2 if item.giant else dice
