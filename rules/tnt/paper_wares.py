"""Finding a ware by the name that someone wrote on a sheet."""

import re
from functools import lru_cache

from rules.errors import RuleError
from rules.names import name_key, nearest_name, quoted
from rules.plurals import singular
from rules.tables import Table
from rules.tnt.book import Book
from rules.tnt.entries import Armour, Ware

# Other names for printed wares, in the singular. The Book's own names come first.
_ALSO_CALLED = {
    "Staff": ("quarterstaff", "stave", "quarterstave"),
    "Great Sword": ("two-handed sword", "2-handed sword", "2h sword"),
    "Poleaxe": ("poleax", "pollaxe"),
    "Battle Axe": ("battleax",),
    "Great Axe": ("greatax",),
    "Mail": ("chain mail", "chain"),
    "Scale": ("scale mail",),
    "Plate": ("plate mail", "full plate"),
    "Hard Leather": ("hardened leather", "boiled leather"),
    "Bolts": ("crossbow bolt", "quarrel"),
    "Sling Bullets": ("bullet", "sling stone", "sling shot"),
    "Adventurer's Kit": ("adventuring kit", "adventurer's pack"),
    "Bronze Mirror": ("mirror",),
    "Quill Pen and Ink": ("pen and ink", "quill and ink"),
    "Tin Plate and Mug": ("plate and mug",),
    "Flint and Tinder": ("tinderbox", "flint and steel"),
    "Normal Clothing": ("clothing", "clothe", "normal clothe"),
    "Sleeping Blanket": ("blanket", "bedroll"),
    "Day's Provisions": ("ration", "day's ration", "day of ration", "day of provision", "day's food"),
    "Iron Piton": ("piton",),
}
_SUIT = re.compile(r"(?:suits? of )?(.+?)(?: (?:armou?r|suit)s?)?", re.IGNORECASE)
_MOST_OFFERED = 6


class Wares:
    def __init__(self, book: Book) -> None:
        self.book = book

    def find(self, typed: str) -> Ware | None:
        """In the singular or the plural, in either spelling of armour, or by another usual name."""
        if ware := self.book.items.find(typed):
            return ware
        name = _spelt(typed)
        if ware := self._loosely(name):
            return ware
        suit = _SUIT.fullmatch(name)
        ware = self._loosely(suit[1]) if suit else None
        return ware if isinstance(ware, Armour) else None

    def unknown(self, typed: str) -> RuleError:
        """With every ware that the words could mean, or else the nearest in spelling, or else no guess."""
        message = f"There is no item called {quoted(typed)}."
        if fitting := self._fitting(typed):
            *others, last = (f'"{name}"' for name in fitting[:_MOST_OFFERED])
            return RuleError(f"{message} Did you mean {', '.join(others)}{' or ' * bool(others)}{last}?")
        return RuleError(f"{message} If it is not on the price list, put Loot: before it.")

    def _fitting(self, typed: str) -> list[str]:
        name, names = _spelt(typed), self.book.items.names
        suit = _SUIT.fullmatch(name)
        if suit and suit[1] != name:
            name, names = suit[1], tuple(ware.name for ware in self.book.wares(Armour))
        wanted = _words(name)
        if holding := [each for each in names if wanted and all(_has(each, word) for word in wanted)]:
            return holding
        if near := nearest_name(name, names, guess=False):
            return [near]
        held = [each for each in names if _words(each) and _words(each) <= wanted]
        return held or [each for each in names if _words(each.rpartition(" ")[2]) & wanted]

    def _loosely(self, name: str) -> Ware | None:
        keys = (name_key(singular(name)), name_key(re.sub(r"s\b", "", name)))
        loose = (_singulars(self.book.items).get(key) for key in keys)
        return self.book.items.find(name) or next(filter(None, loose), None)


# An adventure asks for each of thousands of cues.
@lru_cache(maxsize=16)
def _singulars(items: Table[Ware]) -> dict[str, Ware]:
    found: dict[str, Ware] = {}
    for ware in items:
        for name in (ware.name, *ware.aliases):
            found.setdefault(name_key(singular(_spelt(name))), ware)
    for printed, names in _ALSO_CALLED.items():
        if known := items.find(printed):
            found = {name_key(name): known for name in names} | found
    return found


def _spelt(name: str) -> str:
    return re.sub(r"\barmor", "armour", name.casefold()).replace("&", " and ").strip()


def _has(name: str, word: str) -> bool:
    """A Longbow is a bow."""
    return any(each == word or (len(word) > 2 and each.endswith(word)) for each in _words(name))


def _words(name: str) -> set[str]:
    return {singular(word) for word in re.findall(r"\w+", name.casefold())}
