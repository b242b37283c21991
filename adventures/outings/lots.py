"""Items counted by what they truly are, since a row's id does not outlast stacking, giving or identifying."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from adventures.narrator.likeness import Columns, Likeness
from characters.gear.conjured import CREATE, TRANSMUTE
from characters.models import Item

_KIND = ("name", "plus", "attribute", "power", "built", "backed", "giant", "loot", "weight", "worth", "grade")
# What identifying a thing changes.
KNOWLEDGE = (*_KIND, "skills", "note", "truth")
_STATE = (*KNOWLEDGE, "cut_down", "destination", "spent")


@dataclass(frozen=True)
class Lot:
    """One thing. Two are equal unless something has been done to one of them, other than moving it."""

    state: str
    columns: Columns = field(compare=False)

    @classmethod
    def of(cls, columns: Columns) -> "Lot":
        return cls(_key(columns, _STATE), columns)

    @classmethod
    def of_row(cls, item: Item) -> "Lot":
        return cls.of({name: getattr(item, name) for name in _STATE} | {"truth": item.truth[:1]})

    @property
    def kind(self) -> str:
        return _key((self.columns.get("truth") or [self.columns])[0], (*_KIND, "skills"))

    def row(self, quantity: int, now: int = 0) -> Item:
        """Unsaved, and in no purse."""
        item = Item(
            **{name: self.columns[name] for name in _STATE if name in self.columns}, quantity=quantity
        )
        item.truth = item.truth * quantity
        if (recharges := self.columns.get("recharges")) is not None:
            item.recharges = now + recharges
        return item

    def counted(self, quantity: int) -> str:
        """By its looks."""
        return self.row(quantity).value.counted


@dataclass(frozen=True)
class Difference:
    lost: Counter[Lot]
    gained: Counter[Lot]
    # How many of one became the other, which is of its kind: identified, cut down or partly spent.
    altered: list[tuple[Lot, Lot, int]]


def difference(start: Likeness, end: Likeness) -> Difference:
    before, after = _lots(start), _lots(end)
    lost, gained, altered = before - after, after - before, []
    by_kind: dict[str, list[Lot]] = {}
    for new in gained:
        by_kind.setdefault(new.kind, []).append(new)
    for old in lost:
        for new in by_kind.get(old.kind, ()):
            if count := min(lost[old], gained[new]):
                altered.append((old, new, count))
                lost[old] -= count
                gained[new] -= count
    return Difference(+lost, +gained, altered)


def _lots(likeness: Likeness) -> Counter[Lot]:
    found = Counter[Lot]()
    for columns in _real(likeness):
        truths = columns.get("truth", [])
        for truth in truths:
            found[Lot.of(columns | {"truth": [truth]})] += 1
        found[Lot.of(columns | {"truth": []})] += columns.get("quantity", 1) - len(truths)
    return +found


def _real(likeness: Likeness) -> Iterator[Columns]:
    """What magic has made is nothing, and what it has changed is what it was."""
    spells = {each["source"]: each for each in likeness["effects"] if each["part"] in (CREATE, TRANSMUTE)}
    for item in likeness["items"]:
        if item["mark"] is None or item["mark"] not in spells:
            yield item
    yield from (each["was"] for each in spells.values() if each["was"])


def _key(columns: Columns, names: tuple[str, ...]) -> str:
    return json.dumps({name: columns[name] for name in names if columns.get(name)}, sort_keys=True)
