"""What a step is given, for the words that mean the same in every game. Each game's `cues` has the rest."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.adventures.conditions import Clause
from rules.counts import Count, count_range, take_count
from rules.dice import notation
from rules.dice.amounts import Amount, needs_working_out, parse_amount, parse_rolled_money, roll_amounts
from rules.dice.expression import Expression, Result
from rules.dice.rolls import Dice
from rules.errors import RuleError
from rules.markdown.links import LINK
from rules.money import MAX_MONEY
from rules.names import checked_name, quoted

MOST_DICE = 100
MOST_PIECES = 10_000
PICTURE = re.compile(r"!\[(?P<words>[^\[\]]*)\]\((?P<address>[^()\s]*)\)")
_COINS = re.compile(
    r"[\d(d][-\d ,.d%x*+/()]*?(?:\b|(?<=\d))(?:(?:gold|silver|copper)s?|[gsc]p?)\b", re.IGNORECASE
)
_ONLY_MONEY = re.compile(
    rf"(?:{_COINS.pattern}(?: (?:coin|piece)s?)?\.?(?: and)? ?)+|[\d(d][-\d ,.dx*+/()]*", re.IGNORECASE
)
_NEXT_THING = re.compile(r"(?<!\d),(?![^(]*\))|,(?!\d{3}\b)(?![^(]*\))")
_DETAIL = re.compile(r"(?:weighs|weight|worth|each)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Dialect:
    """How one game reads cues. Each of `readers` takes what follows its word and the Book, or refuses."""

    readers: Mapping[str, Callable[[str, Any], object]]
    check_clause: Callable[[Clause, Any], object]
    parse_money: Callable[[str], int]
    # The word that asks for a roll, and what follows it for a search.
    asks: str
    searches_with: str


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number, and any dice that are added to it."""

    fixed: int = 0
    rolls: tuple[Amount, ...] = ()

    @property
    def most(self) -> int:
        return self.fixed + sum(each.most for each in self.rolls)

    def roll(self, dice: Dice) -> tuple[int, list[Result]]:
        rolled, results = roll_amounts(self.rolls, dice)
        return self.fixed + rolled, results


@dataclass(frozen=True, slots=True)
class Thing:
    """`count` is None where no number was written."""

    count: Count | None
    name: str


@dataclass(frozen=True, slots=True)
class Goods:
    money: Quantity
    things: tuple[Thing, ...]


def read_roll(what: str) -> Expression:
    expression = notation.parse(what)
    if expression.attributes:
        raise RuleError(
            "A cue's roll is nobody's, so it has no adds. For a character's roll, ask for a save."
        )
    return expression


def read_quantity(what: str, most: int, example: str) -> Quantity:
    if not what:
        raise RuleError(f"Say how much, as in {example}.")
    if re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3}", what):
        return _within(Quantity(int(what.replace(",", ""))), most)
    if not needs_working_out(what):
        raise RuleError(f"{quoted(what)} is not a number or dice. Write it like {example}.")
    return _within(Quantity(0, (Amount(parse_amount(what)),)), most)


def read_money(what: str, parse_money: Callable[[str], int]) -> Quantity:
    if not what:
        raise RuleError("Say how much money.")
    fixed, rolls = (
        parse_rolled_money(what, parse_money) if needs_working_out(what) else (parse_money(what), [])
    )
    return _within(Quantity(fixed, tuple(rolls)), MAX_MONEY)


def read_goods(what: str, parse_money: Callable[[str], int]) -> Goods:
    """Money and things, parted by commas: `3d6x10 GP, 2 torches, a ruby worth 50 GP`."""
    pieces: list[str] = []
    for piece in (re.sub(r"^and ", "", each.strip()) for each in _NEXT_THING.split(what)):
        if pieces and _DETAIL.match(piece):
            pieces[-1] += f", {piece}"
        elif piece:
            pieces += _apart_from_money(piece)
    if not pieces:
        raise RuleError("Say what, as in 3d6x10 gold, 2 torches.")
    sums = [read_money(each, parse_money) for each in pieces if _ONLY_MONEY.fullmatch(each)]
    money = Quantity(sum(each.fixed for each in sums), tuple(roll for each in sums for roll in each.rolls))
    return Goods(money, tuple(_thing(each) for each in pieces if not _ONLY_MONEY.fullmatch(each)))


def read_name(what: str, example: str) -> str:
    """Of a place, a table or a page, with or without the brackets of a link."""
    name = linked(what) or what
    if not name or "[[" in name or "]]" in name:
        raise RuleError(f"Name one, as in {example}.")
    return name


def linked(what: str) -> str:
    """Where it leads, if it is one link and nothing more."""
    return link["to"].strip() if (link := LINK.fullmatch(what)) else ""


def read_word(what: str, example: str) -> str:
    if not what or re.search(r"[=\[\]]", what):
        raise RuleError(f"Give it a word, as in {example}.")
    return checked_name(what)


def _apart_from_money(piece: str) -> list[str]:
    """An "and" may be part of a name, as in Flint and Tinder, unless money or a number is beside it."""
    first, *others = piece.split(" and ")
    found = [first]
    for other in others:
        if (
            _ONLY_MONEY.fullmatch(found[-1])
            or _ONLY_MONEY.fullmatch(other)
            or take_count(other)[0] is not None
        ):
            found.append(other)
        else:
            found[-1] += f" and {other}"
    return found


def _thing(piece: str) -> Thing:
    piece = LINK.sub(lambda link: link["to"], piece)
    # A number may be part of the name, as in "30 yards of rope".
    measured = re.match(r"\d+ ?(?:yards?|yds?|feet|foot|ft|['’])", piece, re.IGNORECASE)
    count, name = (None, piece) if measured else take_count(piece)
    if count is not None and not 1 <= count_range(count)[1] <= MOST_PIECES:
        raise RuleError(f"In {quoted(piece)}, the number must be from 1 to {MOST_PIECES:,}.")
    return Thing(count, re.sub(r"^(?:the|some) ", "", name, flags=re.IGNORECASE))


def _within(quantity: Quantity, most: int) -> Quantity:
    if any(each.expression.attributes for each in quantity.rolls):
        raise RuleError("An amount in a cue takes no character's adds.")
    if sum(each.expression.dice for each in quantity.rolls) > MOST_DICE:
        raise RuleError(f"An amount takes up to {MOST_DICE} dice.")
    if quantity.most < 1:
        raise RuleError("That never comes to more than 0.")
    if quantity.most > most:
        raise RuleError(f"That could come to more than the limit of {most:,}.")
    return quantity


def read_words(what: str) -> str:
    """What follows `say`. The quotes keep a semicolon, "then" or "else" from ending it."""
    if words := re.sub(r'^["“]([^"“”]*)["”]$', r"\1", what).strip():
        return words
    raise RuleError('Write it like {say "The door swings shut."}.')
