"""Items, read once for many runs."""

from dataclasses import dataclass, replace

from rules.adventures.conditions import is_called
from rules.tnt import sets
from rules.tnt.book import Book
from rules.tnt.entries import Kit
from rules.tnt.gear import unpack
from rules.tnt.holdings import holdings
from rules.tnt.values import Item, Where
from rules.tnt.wares import item_weight, lot_of, ware_of


@dataclass(frozen=True, eq=False, slots=True)
class Kind:
    """One of an item. A `lot` of them weighs `weight`, and a kit or a set opens into what is `inside`."""

    item: Item
    weight: int
    lot: int
    inside: tuple[tuple["Kind", int], ...]

    @property
    def in_use(self) -> bool:
        return self.item.where in (Where.WIELDED, Where.WORN)

    def weight_of(self, count: int) -> int:
        return self.weight * count // self.lot

    def is_opened_for(self, thing: str) -> bool:
        return sets.is_set(self.item) or (bool(self.inside) and not is_called(self.item.item, thing))


class Stock:
    """Every kind that anyone has or may find."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._kinds: dict[Item, Kind] = {}
        self._holding: dict[str, dict[Kind, int]] = {}

    def kind_of(self, item: Item) -> Kind:
        one = replace(item, quantity=1, id=None)
        if one not in self._kinds:
            ware = ware_of(one, self.book)
            lot = lot_of(ware) if ware else 1
            weight = item_weight(replace(one, quantity=lot), ware) if ware else 0
            opened = (sets.opened(one),) if sets.is_set(one) else ()
            contents = unpack(one, self.book) if isinstance(ware, Kit) else opened
            inside = tuple((self.kind_of(each), each.quantity) for each in contents)
            kind = self._kinds[one] = Kind(one, weight, lot, inside)
            for thing, known in self._holding.items():
                known.update((kind, count) for _, count in holdings([one], thing, self.book))
        return self._kinds[one]

    def holding(self, thing: str) -> dict[Kind, int]:
        """The kinds that hold it, and how many one of each does."""
        if thing not in self._holding:
            kinds, found = list(self._kinds.values()), holdings(list(self._kinds), thing, self.book)
            self._holding[thing] = {kinds[at]: count for at, count in found}
        return self._holding[thing]
