"""Which items hold a thing that a cue names."""

from collections.abc import Sequence
from dataclasses import replace

from rules.adventures.conditions import is_called
from rules.tnt import sets
from rules.tnt.book import Book
from rules.tnt.entries import Kit
from rules.tnt.gear import unpack
from rules.tnt.paper_wares import Wares
from rules.tnt.values import Item
from rules.tnt.wares import ware_of


def holdings(items: Sequence[Item], typed: str, book: Book) -> list[tuple[int, int]]:
    """The position of each that holds it, and how many it does. Unopened kits and sets come last."""
    ware = Wares(book).find(typed)
    wanted = sets.opened(Item(ware.name)).item if ware else ""

    def fits(name: str) -> bool:
        return name == wanted if wanted else is_called(name, typed)

    loose, packed = [], []
    for at, item in enumerate(items):
        if fits(item.item) and not sets.is_set(item):
            loose.append((at, item.quantity))
        elif isinstance(ware_of(item, book), Kit) or sets.is_set(item):
            inside = map(sets.opened, unpack(replace(item, quantity=1), book))
            if pieces := sum(each.quantity for each in inside if fits(each.item)):
                packed.append((at, pieces * item.quantity))
    return loose + packed
