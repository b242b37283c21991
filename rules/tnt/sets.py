"""Gear that is sold as a set and used a piece at a time. Ammunition is simply counted in shots."""

from dataclasses import replace

from rules.tnt.values import Item

# By the set's name: the ware that one piece of it is, and how many it holds.
_SETS = {"Iron Pitons": ("Iron Piton", 6)}
PIECES = tuple(piece for piece, _ in _SETS.values())


def pieces_in(name: str) -> int:
    """How many pieces one of this ware is: 1 unless it is a set."""
    return _SETS[name][1] if name in _SETS else 1


def is_set(item: Item) -> bool:
    return item.item in _SETS and not item.loot


def in_words(item: Item) -> str:
    """With the number of pieces, if it is a set."""
    if not is_set(item):
        return item.counted
    sets = "a set" if item.quantity == 1 else f"{item.quantity:,} sets"
    return f"{opened(item).quantity:,} {item.label}, as {sets} of {pieces_in(item.item)}"


def opened(item: Item) -> Item:
    """The pieces of a set. Any other item is its own pieces."""
    if not is_set(item):
        return item
    piece, count = _SETS[item.item]
    return replace(item, item=piece, quantity=item.quantity * count, id=None)


def counted(item: Item, count: int) -> Item:
    """As people count it: "4 iron pitons" are four pitons, and "12 iron pitons" two whole sets."""
    sets, loose = divmod(count, pieces_in(item.item) if is_set(item) else 1)
    return replace(opened(item), quantity=count) if loose else replace(item, quantity=sets)
