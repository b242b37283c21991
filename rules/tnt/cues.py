"""What cues mean in Tunnels & Trolls."""

import re
from dataclasses import dataclass, replace

from rules.adventures.conditions import Clause
from rules.adventures.cue_values import Dialect, Goods, Quantity, Thing, read_goods, read_quantity
from rules.errors import RuleError
from rules.money import parse_money
from rules.names import find_name, name_key, nearest_name, quoted
from rules.plurals import singular
from rules.tnt.attributes import attribute_named
from rules.tnt.book import Book
from rules.tnt.combat.foe_kinds import Foes
from rules.tnt.combat.foe_lines import read_line
from rules.tnt.combat.foes import check_room
from rules.tnt.entries import MagicItem
from rules.tnt.paper_gear import UnknownWare, read_item
from rules.tnt.paper_wares import Wares
from rules.tnt.saves import DIFFICULTIES
from rules.tnt.values import Item, Where

# Of a thing that is in no price list and is given no weight: as much as a torch.
USUAL_WEIGHT = 10
MOST = 1_000_000
_HARM = re.compile(
    r"(?P<points>.*?)(?: (?:points? |damage |hits? )?(?:of |to )?(?P<attribute>[a-z]{3,}))??"
    r"(?P<armour>,? (?:less|minus) armou?r)?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class SaveCue:
    attribute: str
    target: int


@dataclass(frozen=True, slots=True)
class HarmCue:
    points: Quantity
    attribute: str = "CON"
    less_armour: bool = False


def read_save(what: str, book: Book) -> SaveCue:
    """With no target, it is an average one."""
    attribute, _, typed = what.partition(" ")
    if not attribute:
        raise RuleError("Name the attribute and the target, as in {save DEX 10}.")
    named = find_name(typed or "Average", DIFFICULTIES)
    if not (named or (re.fullmatch(r"[0-9]{1,4}", typed) and int(typed))):
        raise RuleError(
            f"{quoted(typed)} is not a target. Give a number, or {', '.join(DIFFICULTIES).lower()}."
        )
    return SaveCue(attribute_named(attribute), DIFFICULTIES[named] if named else int(typed))


def read_harm(what: str, book: Book) -> HarmCue:
    found = _HARM.fullmatch(what)
    assert found, "Every part of the pattern is optional"
    named = found["attribute"] or ""
    attribute = "CON" if named.lower() in ("", "damage", "hits", "points") else attribute_named(named)
    return HarmCue(read_quantity(found["points"], MOST, "2d6 or 1d6 STR"), attribute, bool(found["armour"]))


def read_heal(what: str, book: Book) -> HarmCue:
    cue = read_harm(what, book)
    if cue.less_armour:
        raise RuleError("Armour does not stop healing.")
    return cue


def read_xp(what: str, book: Book) -> Quantity:
    return read_quantity(re.sub(r"(?i) ?(?:xp)?(?: each)?$", "", what), MOST, "{xp 50}")


def read_foes(what: str, book: Book) -> list[Foes]:
    kinds = read_line(what, book)
    check_room(kinds, 0)
    return kinds


def read_loot(what: str, book: Book) -> Goods:
    goods = read_goods(what, parse_money)
    for thing in goods.things:
        item_of(thing, 1, book)
    return goods


def item_of(thing: Thing, count: int, book: Book) -> Item:
    """What is in no price list is loot, which may say what it `weighs` and is `worth`."""
    wares = Wares(book)
    try:
        if not re.search(r"(?i)\b(?:weighs|weight|worth)\b", thing.name):
            return read_item(
                thing.name if thing.count is None else f"{count} x {thing.name}", Where.STORED, wares
            )
    except UnknownWare:
        magic = (ware.name for ware in book.wares(MagicItem) if name_key(ware.name) in name_key(thing.name))
        if re.search(r"\d", thing.name) and (meant := next(magic, "")):
            raise RuleError(
                f'{quoted(thing.name)} cannot be read as a "{meant}". Write it as a sheet does, such as '
                "Restorative Potion of CON (2d6). If it is not magic, add its worth."
            ) from None
        near = nearest_name(thing.name, book.items.names, guess=False)
        if near and " " not in thing.name + near and name_key(near)[0] == name_key(thing.name)[0]:
            raise RuleError(
                f'There is no item called {quoted(thing.name)}. Did you mean "{near}"? If not, add its worth.'
            ) from None
    loot = read_item(f"Loot: {re.sub(r'(?i),? each$', '', thing.name)}", Where.STORED, wares)
    name = loot.item if thing.count in (None, 1) else singular(loot.item)
    weight = loot.weight if re.search(r"(?i)\bweigh[st]\b", thing.name) else USUAL_WEIGHT
    return replace(loot, item=name[:1].upper() + name[1:], quantity=count * loot.quantity, weight=weight)


def _no_test(what: str, book: Book) -> None:
    raise RuleError("This game has saves, not tests. Write it like {save DEX 10}.")


def _check_clause(clause: Clause, book: Book) -> object:
    return (book.races if clause.about == "race" else book.classes)[clause.what]


DIALECT = Dialect(
    {
        "save": read_save,
        "test": _no_test,
        "harm": read_harm,
        "heal": read_heal,
        "xp": read_xp,
        "fight": read_foes,
        "loot": read_loot,
    },
    _check_clause,
    parse_money,
    "save",
    "INT",
)
