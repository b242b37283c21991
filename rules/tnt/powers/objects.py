"""The one ordinary object that a power makes, from the words in which its caster names it."""

import re

from rules.counts import take_count
from rules.errors import RuleError
from rules.money import GP, format_money
from rules.names import checked_name, quoted
from rules.tnt import sets
from rules.tnt.book import Book
from rules.tnt.entries import Kit, MagicItem
from rules.tnt.paper import read_gear
from rules.tnt.values import Item, Where
from rules.tnt.wares import item_price, item_weight, lot_of, ware_of

_ARTICLE = re.compile(r"^(?:an?|one|some|the) (?=\S)", re.IGNORECASE)
_MAGICAL = re.compile(r"(?i)\+ ?\d|\b(?:magic(?:al)?|enchanted|(?:potion|elixir|philtre)s?(?! \w+$))\b")
# The number in "10 foot pole" is no count.
_MEASURE = re.compile(r"(?i)(?:f(?:oo|ee)?t|inch|yard|yd|met(?:re|er)|lb|pound|gallon|pint)(?:e?s)?\b")


def read_object(words: str, book: Book) -> Item:
    """What is not on the price list is a plain object of that name, with no worth and no weight."""
    name = _ARTICLE.sub("", " ".join(words.split())).rstrip(".!") or words
    item = _listed(name, book)
    ware = ware_of(item, book) if item else book.items.find(name.lower().partition(" of ")[0])
    if isinstance(ware, MagicItem) or _MAGICAL.search(name):
        raise RuleError("That is magical, and only an ordinary thing can be made.")
    if item is None or ware is None:
        count, rest = take_count(name)
        if count not in (None, 1) and not _MEASURE.match(rest):
            raise RuleError(f"Only a single object can be made, and {quoted(name)} is several.")
        return Item(checked_name(name[0].upper() + name[1:]), loot=True)
    if isinstance(ware, Kit) or sets.is_set(item) or item.quantity > lot_of(ware):
        raise RuleError(f"Only a single object can be made, and {item.counted} is several.")
    return item


def created(words: str, most_gold: int, book: Book) -> Item:
    item = read_object(words, book)
    if (price := item_price(item, book)) > (most := most_gold * GP):
        worth = f"{item.counted} is worth {format_money(price)}"
        raise RuleError(f"{worth}, and at this strength the most is {format_money(most)}.")
    return item


def transmuted(old: Item, words: str, book: Book) -> Item:
    """It gains no worth, and loses at most half. A plain object keeps the worth and the weight."""
    ware = ware_of(old, book)
    if old.plus or isinstance(ware, MagicItem):
        raise RuleError(f"{old.label} is magical, and only an ordinary thing can be changed.")
    new, worth = read_object(words, book), item_price(old, book)
    if new.loot:
        return Item(new.item, loot=True, worth=worth, weight=item_weight(old, ware) if ware else 0)
    if not worth <= 2 * (price := item_price(new, book)) <= 2 * worth:
        raise RuleError(
            f"{old.counted} is worth {format_money(worth)} and {new.counted} {format_money(price)}. "
            "The new thing must be worth from half as much to as much."
        )
    return new


def _listed(name: str, book: Book) -> Item | None:
    try:
        found = read_gear(name, Where.PACK, book)
    except RuleError:
        return None
    if len(found) > 1:
        raise RuleError("Only a single object can be made. Name one.")
    return next((item for item in found if not item.loot and item.item in book.items.names), None)
