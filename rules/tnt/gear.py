"""What gear weighs, and what can be held and worn together."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules.errors import RuleError
from rules.tnt.book import Book
from rules.tnt.entries import Ammunition, Armour, Gear, Kit, MagicItem, RangedWeapon, Shield, Ware, Weapon
from rules.tnt.values import UNKNOWN, Item, Where
from rules.tnt.wares import lot_of, magic_kind, ware_of

HANDS = 2
MAX_RINGS = 8
_ARMS = (Weapon, RangedWeapon, Armour, Shield)


@dataclass(slots=True)
class Loadout:
    """Items sorted by the part that they play. It is built for one calculation and then thrown away."""

    owned: list[tuple[Item, Ware]] = field(default_factory=list)
    held: list[tuple[Item, Ware]] = field(default_factory=list)
    suit: Item | None = None
    rings: list[Item] = field(default_factory=list)
    unusable: list[tuple[Item, str]] = field(default_factory=list)
    unknown: list[Item] = field(default_factory=list)

    def why_idle(self, item: Item) -> str:
        """Why something that is not in use does nothing."""
        for other, reason in self.unusable:
            if other is item:
                return reason
        return {Where.PACK: "in the pack", Where.STORED: "stored"}.get(item.where, "not in hand")


def sort_gear(items: Iterable[Item], book: Book) -> Loadout:
    """Never refuses, so that a sheet always opens: what does not fit beside earlier items is set aside."""
    loadout = Loadout()
    for item in items:
        ware = ware_of(item, book)
        if ware is None:
            loadout.unknown.append(item)
        elif item.quantity > 0:
            if item.truths and item.where in (Where.WIELDED, Where.WORN):
                ware = _as_it_works(item, ware, book)
            loadout.owned.append((item, ware))
            if item.where == Where.WIELDED:
                _take_in_hand(loadout, item, ware)
            elif isinstance(ware, Armour) and item.where == Where.WORN:
                if loadout.suit or item.quantity > 1:
                    loadout.unusable.append((item, "only one suit of armour can be worn"))
                loadout.suit = loadout.suit or item
            elif item.where == Where.WORN and is_ring(item, book):
                _put_on_rings(loadout, item)
    return loadout


def ring_ess(items: Iterable[Item], book: Book) -> int:
    """What the worn rings among these really hold."""
    worn = (real for ring in sort_gear(items, book).rings for real in ring.realities)
    return sum(max(ring.power - ring.spent, 0) * ring.quantity for ring in worn if is_ring(ring, book))


def _as_it_works(item: Item, looks: Ware, book: Book) -> Ware:
    """Arms that are not the ware that they seem have the real one's numbers, under no name."""
    real = ware_of(item.real, book)
    if real == looks:
        return looks
    if isinstance(real, _ARMS):
        return replace(real, name=UNKNOWN, weight=looks.weight // lot_of(looks))
    return Gear(name=looks.name, description="", weight=looks.weight) if isinstance(looks, _ARMS) else looks


def is_ring(item: Item, book: Book) -> bool:
    """Whether it takes up a finger, by its looks or by its nature."""
    return magic_kind(item, book) == "ring" or any(magic_kind(real, book) == "ring" for real in item.truths)


def _put_on_rings(loadout: Loadout, item: Item) -> None:
    if sum(ring.quantity for ring in loadout.rings) + item.quantity > MAX_RINGS:
        loadout.unusable.append((item, f"only {MAX_RINGS} rings can be worn, four on each hand"))
    else:
        loadout.rings.append(item)


def check_gear(items: Iterable[Item], book: Book) -> None:
    """Refuse what two hands and one body cannot manage."""
    for item, reason in sort_gear(items, book).unusable:
        raise RuleError(f"{item.label} cannot be {item.where}: {reason}.")


def _take_in_hand(loadout: Loadout, item: Item, ware: Ware) -> None:
    for _ in range(item.quantity):
        if reason := _why_not_held(ware, [other for _, other in loadout.held]):
            loadout.unusable.append((item, reason))
            return
        loadout.held.append((item, ware))


def _why_not_held(ware: Ware, held: list[Ware]) -> str:
    if isinstance(ware, Armour | MagicItem):
        return "it has to be worn"
    if not held:
        return ""
    if sum(map(hands_for, held)) + hands_for(ware) > HANDS:
        names = " and ".join(other.name for other in held)
        return f"there are not enough hands for it beside {names}"
    other = held[0]
    if isinstance(ware, Shield) and isinstance(other, Shield):
        return "only one shield can be used"
    kinds = {_weapon_kind(ware), _weapon_kind(other)}
    if "" in kinds:
        return ""
    if "1½h" in kinds:
        return f"a 1½h weapon is never paired with another weapon, and {other.name} is in hand"
    return "" if "small" in kinds else f"only a small weapon fits in the off hand beside {other.name}"


def _weapon_kind(ware: Ware) -> str:
    if isinstance(ware, Weapon):
        return ware.kind
    return "1h" if isinstance(ware, RangedWeapon) else ""


def hands_for(ware: Ware) -> int:
    return ware.hands if isinstance(ware, Weapon | RangedWeapon) else 1


def unpack(item: Item, book: Book) -> tuple[Item, ...]:
    """A kit's contents, where the kit was. Any other item is its own contents."""
    kit = ware_of(item, book)
    if not isinstance(kit, Kit):
        return (item,)
    return tuple(replace(item, item=book.items[name].name, id=None) for name in kit.contents)


def ammunition_left(loadout: Loadout, kind: str, pack_dropped: bool) -> int:
    fitting = (item for item, ware in loadout.owned if isinstance(ware, Ammunition) and ware.kind == kind)
    return sum(item.quantity for item in fitting if is_carried(item, pack_dropped))


def is_carried(item: Item, pack_dropped: bool) -> bool:
    return item.where != Where.STORED and not (pack_dropped and item.where == Where.PACK)
