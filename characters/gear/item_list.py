"""A character's items as the Gear tab lists them, each with the verbs that fit it."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.functional import cached_property

from characters.gear.magic_items import charges_left, drinkable, enhancement_for, is_stone, kind_of, remarks
from characters.gear.reach import STORAGE
from characters.loaded import LoadedCharacter
from characters.models import Item
from rules import tnt
from rules.tnt.entries import Antidote, Poison
from rules.tnt.equip import place_of_use
from rules.tnt.gear import sort_gear
from rules.tnt.sets import is_set, pieces_in

PLACES = {
    tnt.Where.WIELDED: "In hand",
    tnt.Where.WORN: "Worn",
    tnt.Where.PACK: "In the pack",
    tnt.Where.STORED: "Stored",
}


@dataclass(frozen=True, eq=False)
class Verb:
    """An entry in an item's menu. `route` takes the item's id, and is a panel unless it acts `at_once`."""

    label: str
    route: str
    fits: Callable[[tnt.Item, tnt.Ware | None], bool] = lambda item, ware: True
    at_once: bool = False
    where: str = ""
    # Another route that must be open for it to be offered.
    needs: str = ""


def _move(label: str, where: tnt.Where, unless: tuple[type[tnt.Ware], ...] = ()) -> Verb:
    def fits(item: tnt.Item, ware: tnt.Ware | None) -> bool:
        return item.where != where and not isinstance(ware, unless)

    return Verb(label, "place_item", fits, at_once=True, where=where.value)


# What a magic item is for, which comes before wearing it.
_USES = [
    Verb("Drink…", "drink_item", drinkable),
    Verb("Travel…", "use_stone", lambda item, ware: is_stone(item, ware) and bool(item.destination)),
    Verb("Set destination…", "set_destination", is_stone),
    Verb("Apply…", "enhance_item", lambda item, ware: kind_of(ware).endswith("_enhancement")),
]
VERBS = [
    *_USES,
    Verb("Unpack", "unpack_kit", lambda item, ware: isinstance(ware, tnt.Kit), at_once=True),
    _move("Wield", tnt.Where.WIELDED, unless=(tnt.Armour, tnt.MagicItem, tnt.Kit, tnt.Ammunition)),
    _move("Wear", tnt.Where.WORN, unless=(tnt.Kit,)),
    _move("Put in the pack", tnt.Where.PACK),
    _move("Store", tnt.Where.STORED),
    Verb("Coat a weapon…", "use_poison", lambda item, ware: isinstance(ware, Poison)),
    Verb("Treat someone…", "use_antidote", lambda item, ware: isinstance(ware, Antidote)),
    Verb("Move some…", "split_item", lambda item, ware: item.quantity > 1),
    Verb("Use one up", "use_item", lambda item, ware: type(ware) in (tnt.Gear, tnt.Ammunition), at_once=True),
    Verb("Cut down…", "cut_down", lambda item, ware: isinstance(ware, tnt.Armour) and not item.cut_down),
    Verb("Enhance…", "enhance_item", lambda item, ware: bool(enhancement_for(ware)), needs="buy"),
    Verb("Give…", "give_item"),
    Verb("Sell…", "sell"),
    Verb("Throw away…", "discard_item"),
]


@dataclass(frozen=True)
class ListedItem:
    item: tnt.Item
    ware: tnt.Ware | None
    row: Item
    alone_in_hand: bool = False
    offers: Callable[[str], bool] = bool

    @property
    def remarks(self) -> str:
        return remarks(self.row, self.ware)

    @property
    def weight(self) -> int:
        return tnt.item_weight(self.item, self.ware) if self.ware else 0

    @property
    def badge(self) -> str:
        if isinstance(self.ware, tnt.Weapon | tnt.RangedWeapon):
            bonus = (
                self.ware.two_handed_bonus if isinstance(self.ware, tnt.Weapon) and self.alone_in_hand else 0
            )
            return f"{tnt.item_dice(self.item, self.ware.dice + bonus)}d"
        if is_set(self.item):
            return f"{'sets' if self.item.quantity > 1 else 'set'} of {pieces_in(self.item.item)}"
        if isinstance(self.ware, tnt.Armour | tnt.Shield):
            return f"stops {self.ware.hits // (2 if self.item.cut_down else 1) + self.item.plus}"
        return charges_left(self.row, self.ware)

    @cached_property
    def verbs(self) -> tuple[Verb, ...]:
        return tuple(verb for verb in VERBS if verb.fits(self.item, self.ware) and self._is_open(verb))

    def _is_open(self, verb: Verb) -> bool:
        at_home = tnt.Where.STORED in (verb.where, self.item.where)
        return all(map(self.offers, filter(None, (verb.route, verb.needs, STORAGE * at_home))))

    @property
    def shortcut(self) -> Verb | None:
        """The verb that takes it into use, which gets a button of its own."""
        use = place_of_use(self.ware)
        return next((v for v in self.verbs if v in _USES or v.where == use != tnt.Where.PACK), None)


@dataclass(frozen=True)
class ItemGroup:
    title: str
    dropped: bool
    items: list[ListedItem]

    @property
    def weight(self) -> int:
        return sum(each.weight for each in self.items)


def places(loaded: LoadedCharacter, offers: Callable[[str], bool] = bool) -> list[ItemGroup]:
    """`offers` says whether a route is open."""
    pairs = zip(loaded.hero.items, loaded.items, strict=True)
    held = [item.id for item, _ in sort_gear(loaded.hero.items, loaded.book).held]
    owned = [
        ListedItem(item, tnt.ware_of(item, loaded.book), row, held == [row.pk], offers) for item, row in pairs
    ]
    return [
        ItemGroup(title, where == tnt.Where.PACK and loaded.character.pack_dropped, items)
        for where, title in PLACES.items()
        if (items := [each for each in owned if each.item.where == where])
    ]
