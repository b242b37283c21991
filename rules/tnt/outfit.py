"""Trading the starting gear and gold before play, when everything sells for its full price."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.errors import RuleError
from rules.money import format_money
from rules.tnt.book import Book
from rules.tnt.creation import STARTING_GOLD
from rules.tnt.entries import Armour, MagicItem, RangedWeapon, Shield, Ware, Weapon
from rules.tnt.gear import sort_gear, unpack
from rules.tnt.paper import read_gear
from rules.tnt.sets import pieces_in
from rules.tnt.values import Item, Where
from rules.tnt.wares import item_price


@dataclass(frozen=True)
class Outfit:
    """`trades` maps a starting item's place in the list to what replaces it, or to "" if it is cashed in.

    `bought` counts items by their label, such as "Built Longbow", and ammunition in shots.
    """

    trades: Mapping[str, str] = field(default_factory=dict)
    bought: Mapping[str, int] = field(default_factory=dict)


def on_sale(book: Book) -> list[Ware]:
    return [ware for ware in book.items if not isinstance(ware, MagicItem)]


def check_on_sale(item: Item, book: Book) -> None:
    if item.loot or item.plus or book.items[item.item] not in on_sale(book):
        raise RuleError(f"{item.label} is not on the starting price list.")


def replacements(ware: Ware, book: Book) -> list[Ware]:
    """What can take this one's place."""
    for kinds in ((Weapon, RangedWeapon), (Armour,), (Shield,)):
        if isinstance(ware, kinds):
            return [other for other in book.items if isinstance(other, kinds) and other is not ware]
    return []


def as_typed(label: str, quantity: int) -> str:
    """One entry of `Outfit.bought`, which counts sets where people count pieces."""
    return f"{quantity * pieces_in(label)} x {label}"


def outfitted(start: Sequence[Item], outfit: Outfit, book: Book) -> tuple[tuple[Item, ...], int]:
    """The gear and the gold that are left."""
    items: list[Item] = []
    gold = STARTING_GOLD
    for place, item in enumerate(start):
        name = outfit.trades.get(str(place), item.item)
        gold += book.items[item.item].cost
        if name:
            gold -= book.items[name].cost
            items.append(_usable(replace(item, item=name), items, book))
    for label, quantity in outfit.bought.items():
        [bought] = read_gear(as_typed(label, quantity), Where.PACK, book)
        check_on_sale(bought, book)
        gold -= item_price(bought, book)
        worn = isinstance(book.items[bought.item], Armour) and quantity == 1
        for item in unpack(replace(bought, where=Where.WORN) if worn else bought, book):
            items.append(_usable(item, items, book))
    if gold < 0:
        raise RuleError(f"That is {format_money(-gold)} more than you have. Buy less, or cash something in.")
    return tuple(items), gold


def carried_over(outfit: Outfit, old: Sequence[Item], new: Sequence[Item]) -> Outfit:
    """For other starting arms, which shift the places. A trade of something that is not among them ends."""
    # From the end, so that the dagger in the belt is not taken for one in the hand.
    free, trades = dict(reversed(list(enumerate(new)))), {}
    for was, item in reversed(list(enumerate(old))):
        place = next((at for at, other in free.items() if other.item == item.item), None)
        if place is not None:
            del free[place]
            if str(was) in outfit.trades:
                trades[str(place)] = outfit.trades[str(was)]
    return replace(outfit, trades=trades)


def _usable(item: Item, beside: Sequence[Item], book: Book) -> Item:
    """In the pack, if there is no hand or body left for it."""
    return replace(item, where=Where.PACK) if sort_gear([*beside, item], book).unusable else item
