"""One piece of gear as people write it: how many, in what, how made, and with what bonus."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules.errors import RuleError
from rules.money import parse_money
from rules.names import MAX_NAME, name_key, quoted
from rules.plurals import is_plural
from rules.tnt import sets
from rules.tnt.attributes import ATTRIBUTE_NAMES, attribute_named
from rules.tnt.character_file import MAX_POWER, MAX_QUANTITY, MAX_WEIGHT
from rules.tnt.entries import MagicItem, Ware
from rules.tnt.paper_wares import Wares
from rules.tnt.values import Item, Where
from rules.tnt.wares import attributes_for, lot_of, variants_of
from rules.typography import ONE_TO_NINE


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_UNITS = f"{ONE_TO_NINE} ten eleven twelve"
_IN_WORDS = {word: number for number, word in enumerate(_UNITS.split(), 1)}
_IN_WORDS |= {"a pair of": 2, "pair of": 2, "a dozen": 12, "dozen": 12, "twenty": 20, "a": 1, "an": 1}
_NUMBER = r"\d{1,3}(?:,\d{3})+|\d+"
_WORD = f"(?a:{'|'.join(_IN_WORDS)})"
_COUNTS = (
    _pattern(rf"(?P<count>{_NUMBER})(?: ?[x×*] | ?×|x| )(?P<name>.+)"),
    _pattern(rf"(?:[x×] ?(?=\d))?(?P<count>{_NUMBER}|{_WORD}) (?P<name>.+)"),
    _pattern(rf"(?P<name>.+?)(?:,? x| ?[×*]) ?(?P<count>{_NUMBER})"),
    _pattern(r"(?P<name>.+?) ?\((?:[x×] ?(?=\d+\))|(?=\d+ ?[x×]))(?P<count>\d+) ?[x×]?\)"),
)
# A number with no sign of being a count, which may be what a quiver holds, or a weapon's dice.
_BARE = _pattern(rf"(?P<name>.+?)(?: ?\((?=[\d,]+\))|[:,] ?| [-–—] |(?<=s) )(?P<count>{_NUMBER})\)?")
_HOLDERS = "quiver|pouch|bag|case|bundle|set|box|coil|piece|stick"
_HOLDER = _pattern(rf"(?:{_HOLDERS})(?:e?s)?(?: of | with |: | ?\((?=.*\)$))(.+?)\)?")
_LENGTH = r"(?P<length>\d+) ?(?P<unit>yards?|yds?|feet|foot|ft|['’′])\.?"
_ROPES = (_pattern(rf"{_LENGTH} (?:of )?rope"), _pattern(rf"rope,? ?\(?{_LENGTH}\)?"))
_ROPE_YARDS = 30
_PLUS = _pattern(r"^\+ ?(\d+) |,? ?\( ?\+ ?(\d+) ?\)|,? ?\+ ?(\d+)(?![^ )])")
_DICE_AND_ADDS = _pattern(r"\b\d+ ?(?:d6?|dice) ?\+")
# As a sheet prints them: "Lucky Charm (2 re-rolls)".
_POWER = _pattern(r" ?\((?:(\d+) ?(?:d6?|re-?rolls?|ESS)|([\d,]+) people)\)")
_ATTRIBUTE = _pattern(rf"(?:\bof )?\(?\b({'|'.join([*ATTRIBUTE_NAMES, *ATTRIBUTE_NAMES.values()])})\b ?\)?")
_MAKE = r"(?:cut[- ]?down|built|backed|giant)"
_MADE = _pattern(rf"^(?:{_MAKE},? (?:and |& )?)+|(?:, | ?\()(?:{_MAKE}(?:,? |\)|$)(?:and |& )?)+$")
_MAKES = {"cut": "cut_down", "built": "built", "backed": "backed", "giant": "giant"}
_REMARK = _pattern(r"(.+?) ?\((.+)\)")
_COINS = _pattern(r"[\d,.]+ ?(?:gp|gold(?: pieces?| coins?)?|coins?)")
_TWO_COUNTS = "That has two counts. Give one, as in 3 x Torch."
_LOOT = _pattern(r"loot ?: ?(.+)")
_LOOT_DETAIL = _pattern(r"[,;]? \(?\b(weighs|weight|worth):? (?=[-−\d])")


class UnknownWare(RuleError):
    """Working out a hint is slow, so it is left to whoever shows this."""

    def __init__(self, name: str) -> None:
        super().__init__(f"There is no item called {quoted(name)}.")
        self.name = name


def within(number: str, most: int, what: str) -> int:
    value = _IN_WORDS.get(number.lower()) or int(number.replace(",", ""))
    if not 1 <= value <= most:
        raise RuleError(f"The {what} must be from 1 to {most:,}.")
    return value


def is_loot(text: str) -> bool:
    return bool(_LOOT.fullmatch(text))


def read_item(text: str, where: Where, wares: Wares) -> Item:
    if loot := _LOOT.fullmatch(text):
        return _loot(loot[1], where)
    if _COINS.fullmatch(text) and not wares.find(text):
        raise RuleError("Money is not gear. Add it to the gold.")
    item, pieces = _counted(text, wares)
    if pieces > MAX_QUANTITY:
        raise RuleError(f"The quantity must be from 1 to {MAX_QUANTITY:,}.")
    return sets.counted(replace(item, where=where), pieces)


def _counted(text: str, wares: Wares, alone: bool = True) -> tuple[Item, int]:
    """The thing, and how many pieces of it. `alone`, with no number before them, "arrows" are a full lot."""
    # Some names begin with a number, so the whole text is tried first.
    ware = wares.book.items.find(text)
    if ware and name_key(text) == name_key(ware.name) and not isinstance(ware, MagicItem):
        return Item(ware.name), _lot(ware) if alone else 1
    if coils := _coils(text):
        return _one("Rope", wares), coils
    if counted := None if _is_named_with_a_number(text, wares) else _first_match(_COUNTS, text):
        if not (alone or ware or counted["count"].lower() == "dozen"):
            raise RuleError(_TWO_COUNTS)
        item, pieces = _counted(counted["name"], wares, alone=False)
        return item, pieces * within(counted["count"], MAX_QUANTITY, "quantity")
    if not wares.find(text) and (bare := _BARE.fullmatch(text)):
        if not (alone or _HOLDER.fullmatch(bare["name"])):
            raise RuleError(_TWO_COUNTS)
        return _bare_count(bare["name"], bare["count"], wares)
    if holder := _HOLDER.fullmatch(text):
        return (Item(ware.name), _lot(ware)) if ware else _counted(holder[1], wares)
    item = _one(text, wares)
    return item, _lot(wares.book.items[item.item]) if alone and is_plural(text) else 1


def _first_match(patterns: Iterable[re.Pattern[str]], text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)


def _is_named_with_a_number(text: str, wares: Wares) -> bool:
    ware = wares.find(text)
    return ware is not None and not sets.is_set(Item(ware.name))


def _lot(ware: Ware) -> int:
    return lot_of(ware) * sets.pieces_in(ware.name)


def _bare_count(name: str, number: str, wares: Wares) -> tuple[Item, int]:
    item, _ = _counted(name, wares)
    ware, count = wares.book.items[item.item], within(number, MAX_QUANTITY, "quantity")
    if count > 1 and not is_plural(name) and count in (getattr(ware, "dice", 0), getattr(ware, "hits", 0)):
        raise RuleError(f"{count} may be a count or its rating. Type {count} x {ware.name}, or {ware.name}.")
    return item, count


def _coils(text: str) -> int:
    rope = _first_match(_ROPES, text)
    if rope is None:
        return 0
    feet = int(rope["length"]) * (3 if rope["unit"][0] in "yY" else 1)
    if not feet or feet % (3 * _ROPE_YARDS):
        raise RuleError(
            f"Rope comes in coils of {_ROPE_YARDS} yards. Type Rope for one, or 2 x Rope for two."
        )
    return feet // (3 * _ROPE_YARDS)


def _one(text: str, wares: Wares) -> Item:
    name, plus = text, 0
    if not (wares.find(text) or _DICE_AND_ADDS.search(text)) and (bonus := _PLUS.search(text)):
        name = _without(bonus)
        plus = within(next(filter(None, bonus.groups())), MAX_POWER, "bonus")
    if magic := _magic_item(name, plus, wares):
        return magic
    # A GM's own Giant Club is not a giant's Club.
    made = "" if wares.find(name) else " ".join(_MADE.findall(name)).lower()
    ware = _plain(_MADE.sub("", name) if made else name, wares)
    if plus and "plus" not in variants_of(ware):
        raise RuleError(f"{ware.name} cannot have a bonus.")
    variants: dict[str, Any] = {variant: True for word, variant in _MAKES.items() if word in made}
    for variant in variants:
        if variant not in variants_of(ware):
            raise RuleError(f"{ware.name} cannot be {variant.replace('_', ' ')}.")
    return Item(ware.name, plus=plus, **variants)


def _without(found: re.Match[str]) -> str:
    return " ".join(f"{found.string[: found.start()]} {found.string[found.end() :]}".split())


def _plain(name: str, wares: Wares) -> Ware:
    """Its own dice or hits may follow in brackets. Nothing else there could be kept."""
    if ware := wares.find(name):
        return ware
    remark = _REMARK.fullmatch(name)
    if not (remark and (ware := wares.find(remark[1]))):
        raise UnknownWare(name)
    dice, hits = getattr(ware, "dice", None), getattr(ware, "hits", None)
    if name_key(remark[2]) not in (f"{dice}d", f"{dice}d6", f"{dice}dice", f"{hits}hits"):
        raise RuleError(f"{ware.name} is as the price list has it. Leave out {quoted(remark[2])}.")
    return ware


def _magic_item(name: str, power: int, wares: Wares) -> Item | None:
    if not power and (printed := _POWER.search(name)):
        number = within(printed[1] or printed[2], 2**MAX_POWER, "power")
        name, power = _without(printed), number if printed[1] else number.bit_length() - 1
        if printed[2] and number != 2**power:
            raise RuleError("A Home Stone takes 2 people, or 4, or 8, and so on.")
    ware, attribute = wares.find(name), ""
    if not ware and (named := _ATTRIBUTE.search(name)):
        ware, attribute = wares.find(_without(named)), attribute_named(named[1])
    ware = ware or wares.find(name.lower().partition(" of ")[0])
    if not isinstance(ware, MagicItem):
        return None
    fitting = attributes_for(ware)
    if fitting and not (power and attribute in fitting):
        what = "raises" if ware.kind == "amulet" else "is for"
        raise RuleError(f"Say what it {what}, as in {ware.name} of {fitting[0]} +1.")
    if not fitting and not (power and wares.find(name)):
        raise RuleError(f"Give its power, as in {ware.name} +1.")
    return Item(ware.name, attribute=attribute, power=within(str(power), MAX_POWER, "power"))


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
    counted = _first_match(_COUNTS, name) or re.fullmatch(r"(?P<name>.+) \((?P<count>\d+)\)", name)
    # A number may be part of the name: "Pair of boots", "10 foot pole".
    if counted and counted["count"][0].isdecimal() and not re.match(rf"{_LENGTH} ", name, re.IGNORECASE):
        name, quantity = counted["name"], within(counted["count"], MAX_QUANTITY, "quantity")
    if len(name) > MAX_NAME:
        raise RuleError(f"A name can have at most {MAX_NAME} characters.")
    return Item(name, where, quantity, loot=True, weight=weight, worth=worth)
