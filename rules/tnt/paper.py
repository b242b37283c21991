"""Gear and Edges as people copy them from a paper sheet, one to a line."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from rules.errors import RuleError
from rules.money import parse_money
from rules.names import match_name, name_key
from rules.tnt.attributes import attribute_named
from rules.tnt.book import Book
from rules.tnt.character_file import MAX_POWER, MAX_QUANTITY, MAX_WEIGHT
from rules.tnt.entries import Armour, MagicItem, RangedWeapon, Shield, Ware, Weapon
from rules.tnt.values import EdgePick, Item, Where
from rules.tnt.wares import attributes_for, lot_of, variants_of

Read = TypeVar("Read")

_MAX_LINE = 200
_COUNTS = (r"(?P<count>\d+) ?[x×]? (?P<name>.+)", r"(?P<name>.+) (?:[x×] ?|\()(?P<count>\d+)\)?")
_MAX_NAME = 80
_ITEM = re.compile(
    r"(?P<made>(?:(?:cut[- ]?down|built|backed|giant),? (?:and )?)*)(?P<name>.+?)(?: ?\+ ?(?P<plus>\d+))?",
    re.IGNORECASE,
)
_MAKES = {"cut": "cut_down", "built": "built", "backed": "backed", "giant": "giant"}
_LOOT = re.compile(r"loot ?: ?(.+)", re.IGNORECASE)
_LOOT_DETAIL = re.compile(r"[,;]? \(?\b(weighs|weight|worth):? (?=[-−\d])", re.IGNORECASE)
_EDGE = re.compile(r"(?P<name>[^(:]+?)(?: ?[(:] ?(?P<choice>[^)]*)\)?)?")
_RANK = re.compile(r",? ?(?:rank ?|[x×] ?)?(\d+)", re.IGNORECASE)


def read_gear(text: str, where: Where, book: Book) -> list[Item]:
    return _by_line(text, lambda line: _item(line, where, book))


def read_edges(text: str, book: Book) -> list[EdgePick]:
    picks = _by_line(text, lambda line: _edge(line, book))
    for place, pick in enumerate(picks):
        if any((pick.edge, pick.choice) == (other.edge, other.choice) for other in picks[:place]):
            raise RuleError(f"{pick.edge} is listed twice. List it once, with its rank.")
    return picks


def _by_line(text: str, read: Callable[[str], Read]) -> list[Read]:
    found = []
    for number, typed in enumerate(text.splitlines(), 1):
        line = " ".join(typed.split()).strip("-•*,. ")
        try:
            if len(line) > _MAX_LINE:
                raise RuleError("Put each one on a line of its own.")
            if line:
                found.append(read(line))
        except RuleError as error:
            raise RuleError(f"Line {number}: {error}") from error
    return found


def _within(number: str | None, most: int, what: str) -> int:
    if not 1 <= int(number or 1) <= most:
        raise RuleError(f"The {what} must be from 1 to {most:,}.")
    return int(number or 1)


def _item(line: str, where: Where, book: Book) -> Item:
    if loot := _LOOT.fullmatch(line):
        return _loot(loot[1], where)
    # Some printed names begin with a number, so the whole line is tried first.
    ware = book.items.find(line)
    if ware and "+" not in line and not isinstance(ware, MagicItem):
        return Item(ware.name, where, lot_of(ware))
    for pattern in _COUNTS:
        if counted := re.fullmatch(pattern, line, re.IGNORECASE):
            item = _one_item(counted["name"], where, book)
            quantity = _within(counted["count"], MAX_QUANTITY // item.quantity, "quantity")
            return replace(item, quantity=quantity * item.quantity)
    return _one_item(line, where, book)


def _listed(name: str, book: Book) -> Ware | None:
    singulars = (name, name.removesuffix("s"), name.removesuffix("es"), re.sub(r"s\b", "", name, count=1))
    return next(filter(None, map(book.items.find, singulars)), None)


def _one_item(text: str, where: Where, book: Book) -> Item:
    """Arrows come one at a time, and a quiver of them as a whole lot."""
    parts = _ITEM.fullmatch(text)
    assert parts, "Any line that is not empty matches"
    name, plus = parts["name"], _within(parts["plus"], MAX_POWER, "bonus") if parts["plus"] else 0
    words = parts["made"].lower()
    # A GM's own Giant Club is not a giant's Club.
    if words and _listed(words + name, book):
        name, words = words + name, ""
    kind, _, attribute = name.lower().partition(" of ")
    ware = _listed(name, book) or book.items.find(kind)
    if isinstance(ware, MagicItem):
        return _magic_item(ware, where, attribute, plus)
    ware = _listed(name, book) or book.items[name]
    if plus and not isinstance(ware, Weapon | RangedWeapon | Armour | Shield):
        raise RuleError(f"{ware.name} cannot have a bonus.")
    made = [variant for word, variant in _MAKES.items() if word in words]
    for variant in made:
        if variant not in variants_of(ware):
            raise RuleError(f"{ware.name} cannot be {variant.replace('_', ' ')}.")
    cut_down, built, backed, giant = (variant in made for variant in _MAKES.values())
    lot = 1 if name_key(name) == name_key(ware.name) else lot_of(ware)
    return Item(ware.name, where, lot, plus, cut_down, built=built, backed=backed, giant=giant)


def _loot(text: str, where: Where) -> Item:
    """As in "2 x Ruby, weighs 1, worth 50 gp"."""
    name, *details = _LOOT_DETAIL.split(text)
    quantity, weight, worth = 1, 0, 0
    for word, typed in zip(details[::2], details[1::2], strict=True):
        amount = typed.rstrip(")")
        if word.lower() == "worth":
            worth = parse_money(amount)
        elif amount.isdecimal() and int(amount) <= MAX_WEIGHT:
            weight = int(amount)
        else:
            raise RuleError(f"The weight must be a whole number from 0 to {MAX_WEIGHT:,}.")
    for pattern in _COUNTS:
        if counted := re.fullmatch(pattern, name, re.IGNORECASE):
            name, quantity = counted["name"], _within(counted["count"], MAX_QUANTITY, "quantity")
            break
    if len(name) > _MAX_NAME:
        raise RuleError(f"A name can have at most {_MAX_NAME} characters.")
    return Item(name, where, quantity, loot=True, weight=weight, worth=worth)


def _magic_item(ware: MagicItem, where: Where, attribute: str, power: int) -> Item:
    fitting = attributes_for(ware)
    if not fitting:
        if attribute or not power:
            raise RuleError(f"Give its power, as in {ware.name} +1.")
        return Item(ware.name, where, power=power)
    if not (attribute and power and attribute_named(attribute) in fitting):
        what = "raises" if ware.kind == "amulet" else "is for"
        raise RuleError(f"Say what it {what}, as in {ware.name} of {fitting[0]} +1.")
    return Item(ware.name, where, attribute=attribute_named(attribute), power=power)


def _edge(line: str, book: Book) -> EdgePick:
    rank = _RANK.search(line)
    parts = _EDGE.fullmatch(_RANK.sub("", line, count=1).strip())
    edge = book.edges[parts["name"] if parts else line]
    choice, options = (parts["choice"] or "") if parts else "", book.choices_for(edge)
    if options and not choice:
        raise RuleError(f"Add what it is for, as in {edge.name} ({options[0]}).")
    if choice and not options:
        raise RuleError(f"{edge.name} takes no choice.")
    chosen = match_name(choice, options, "choice") if options else ""
    return EdgePick(edge.name, _within(rank[1] if rank else None, edge.ranks, "rank"), chosen)
