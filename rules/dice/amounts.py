"""Dice typed where an amount is wanted: points of harm, a number of things, or coins."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.dice.expression import Expression, Result
from rules.dice.notation import MAX_LENGTH, parse, roll
from rules.dice.ranges import range_of
from rules.dice.rolls import Dice
from rules.errors import RuleError
from rules.names import quoted
from rules.typography import plain

_DICE = re.compile(r"(?<![a-z])(?:d(?![a-z])|dcrit|d[xk]|save)", re.IGNORECASE)
_SIGN = re.compile(r"\S ?[-+*/]|[\d)] ?(?:x|plus|minus|times|divided)|\(", re.IGNORECASE)
# With no label to be mistaken for, "2 d6" can only be 2d6.
_SPLIT_DICE = re.compile(r"(?<=[0-9]) (?=d(?![a-z]))", re.IGNORECASE)
_COIN = re.compile(
    r"(?<![a-z])((?:gold|silver|copper)s?|[gsc]p?)(?: (?:coin|piece)s?)?\b\.? ?(?:[,;&+]|and\b)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Amount:
    """A roll, and what each of its points is worth. A total below 0 counts as 0."""

    expression: Expression
    worth: int = 1
    unit: str = ""

    @property
    def most(self) -> int:
        """Before any die is rolled again."""
        return range_of(self.expression.terms)[1] * self.worth


def roll_amounts(amounts: Sequence[Amount], dice: Dice) -> tuple[int, list[Result]]:
    """What they are worth together, and each roll."""
    results = [roll(each.expression, dice) for each in amounts]
    return sum(max(it.total, 0) * each.worth for it, each in zip(results, amounts, strict=True)), results


def has_dice(text: str) -> bool:
    return bool(_DICE.search(plain(text[:MAX_LENGTH])[0]))


def needs_working_out(text: str) -> bool:
    """Whether it has dice or arithmetic, and so is more than a number."""
    return has_dice(text) or bool(_SIGN.search(plain(text[:MAX_LENGTH])[0]))


def parse_amount(text: str) -> Expression:
    """An expression with neither a label nor a target, since an amount has no use for them."""
    expression = parse(_SPLIT_DICE.sub("", plain(text[: MAX_LENGTH + 1])[0]))
    if expression.label:
        raise RuleError(f"{quoted(expression.label)} is not part of an amount. Type only the number or dice.")
    if expression.target is not None:
        raise RuleError("An amount has no target. Leave out the >= and its number.")
    return expression


def parse_rolled_money(text: str, parse_money: Callable[[str], int]) -> tuple[int, list[Amount]]:
    """The fixed part and the rolls of such as `3d6*10` or `5 gold 2d6 silver`, by a game's own coins."""
    *pieces, last = (piece.strip() for piece in _COIN.split(plain(text[: MAX_LENGTH + 1])[0]))
    if last and pieces:
        raise RuleError(f"{quoted(last)} names no coin. Put the coin after the whole roll: 2d6*10 gold.")
    fixed, rolls = 0, []
    for amount, unit in zip(pieces[::2], pieces[1::2], strict=True) if pieces else [(last, "")]:
        if not needs_working_out(amount):
            fixed += parse_money(f"{amount} {unit}")
            continue
        try:
            worth = parse_money(f"1 {unit}")
        except RuleError:
            raise RuleError(f"This game has no coin called {quoted(unit)}.") from None
        rolls.append(Amount(parse_amount(amount), worth, unit.lower()))
    return fixed, rolls
