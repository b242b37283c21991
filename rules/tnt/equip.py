"""Taking an item into use: what is in its way, and what it would do to the sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from rules.tnt.book import Book
from rules.tnt.entries import Ammunition, Armour, MagicItem, RangedWeapon, Shield, Ware, Weapon
from rules.tnt.gear import is_ring, sort_gear
from rules.tnt.sheet import Sheet
from rules.tnt.values import Hero, Item, Where


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why an item cannot go somewhere, and the fewest things to put away so that it can, if any will do."""

    reason: str
    in_the_way: tuple[Item, ...] = ()


@dataclass(frozen=True, slots=True)
class Change:
    """`gain` is above 0 for a change for the better."""

    what: str
    before: str
    after: str
    gain: float

    def __str__(self) -> str:
        return f"{self.what} {self.before} → {self.after}"


def place_of_use(ware: Ware | None) -> Where:
    if isinstance(ware, Weapon | RangedWeapon | Shield):
        return Where.WIELDED
    if isinstance(ware, MagicItem) and ware.kind.endswith("_enhancement"):
        return Where.PACK
    return Where.WORN if isinstance(ware, Armour | MagicItem | Ammunition) else Where.PACK


def put_away(item: Item) -> Item:
    """What was in hand is sheathed or slung, and a suit goes in the pack."""
    return replace(item, where=Where.WORN if item.where == Where.WIELDED else Where.PACK)


def obstacle_to(item: Item, others: Sequence[Item], book: Book) -> Obstacle | None:
    item = replace(item)

    def why_not(beside: Sequence[Item]) -> str:
        return next((why for each, why in sort_gear([*beside, item], book).unusable if each is item), "")

    if alone := why_not([]):
        return Obstacle(alone)
    near = [other for other in others if other.where == item.where]
    reason = why_not(near)
    if not reason:
        return None
    if item.where == Where.WORN and is_ring(item, book):
        return Obstacle(reason)
    loadout = sort_gear(near, book)
    rivals = [each for each, ware in loadout.owned if item.where == Where.WIELDED or isinstance(ware, Armour)]
    # Two hands leave room for one other thing at most. A shield stays in preference to a weapon.
    rivals.sort(key=lambda each: not isinstance(book.items.find(each.item), Shield))
    kept = next((each for each in rivals if not why_not([each])), None)
    return Obstacle(reason, tuple(each for each in rivals if each is not kept))


def with_item(hero: Hero, item: Item, book: Book) -> Hero:
    """The hero with one more item, and whatever was in its way put away."""
    obstacle = obstacle_to(item, hero.items, book)
    gone = obstacle.in_the_way if obstacle else ()
    items = (put_away(each) if any(each is other for other in gone) else each for each in hero.items)
    return replace(hero, items=(*items, item))


def changes(before: Sheet, after: Sheet) -> list[Change]:
    old, new = _figures(before), _figures(after)
    return [
        Change(what, old[what][0], shown, worth - old[what][1])
        for what, (shown, worth) in new.items()
        if shown != old[what][0]
    ]


def _figures(sheet: Sheet) -> dict[str, tuple[str, float]]:
    rolls = {"Roll": sheet.melee, "Missile": sheet.missile.roll if sheet.missile else None}
    numbers = {"Armour": sheet.armour, **{name: score.current for name, score in sheet.attributes.items()}}
    rolled = {what: (str(roll), roll.average) if roll else ("none", -inf) for what, roll in rolls.items()}
    return rolled | {what: (str(number), number.value) for what, number in numbers.items()}
