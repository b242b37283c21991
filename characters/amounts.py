"""Fields that take dice for an amount, and the rolling of them inside an action."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from django import forms

from campaign.access import Seat
from campaign.chat.actions import heading
from campaign.engine.context import ActionContext
from campaign.forms import WholeField
from campaign.log.lines import Audience
from characters.dice import rollers
from characters.fields import as_invalid
from characters.lines import readers
from characters.models import Character
from rules import Expression, Result, RuleError
from rules.dice.amounts import (
    Amount,
    has_dice,
    needs_working_out,
    parse_amount,
    parse_rolled_money,
    roll_amounts,
)
from rules.dice.working import steps
from rules.money import MAX_MONEY

# An amount can be rolled for each of a whole fight, and every die goes into the log.
MAX_DICE = 100
_HINTS = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


@dataclass(frozen=True)
class ToRoll:
    """What a field with dice in it is cleaned to. `whose` is the character whose adds it holds."""

    amounts: Sequence[Amount]
    most: int
    fixed: int = 0
    whose: Character | None = None

    def roll(self, act: ActionContext) -> tuple[int, list[Result]]:
        rolled, results = roll_amounts(self.amounts, act.dice)
        return min(self.fixed + rolled, self.most), results

    def readers(self, *others: Character) -> Audience:
        """The dice and the total together would give away the adds."""
        return readers(*others, *filter(None, [self.whose]))


class DiceOrWholeField(WholeField):
    """Cleaned to a number, or to a `ToRoll`."""

    def __init__(self, seat: Seat, min_value: int, max_value: int, **kwargs: Any) -> None:
        super().__init__(min_value, max_value, widget=forms.TextInput(_HINTS), **kwargs)
        self.seat, self.most = seat, max_value

    def clean(self, value: Any) -> Any:
        text = "" if value is None else str(value)
        if not needs_working_out(text):
            return super().clean(value)
        with as_invalid():
            whose, text = rollers.named_in(self.seat, text)
            wanted = ToRoll([Amount(parse_amount(text))], self.most, 0, whose)
            return _checked(self.seat, wanted, f"{self.most:,}")


class DiceOrMoneyField(forms.CharField):
    """In the coins of the seat's game. Cleaned to hundredths of a gold piece, or to a `ToRoll`."""

    def __init__(self, seat: Seat, **kwargs: Any) -> None:
        game = seat.game
        kwargs.setdefault("help_text", f"{game.money_hint} Dice work too: {game.rolled_money_hint}.")
        super().__init__(widget=forms.TextInput(_HINTS), **kwargs)
        self.seat = seat

    def clean(self, value: Any) -> int | ToRoll | None:
        text, game = super().clean(value), self.seat.game
        with as_invalid():
            if not needs_working_out(text):
                return game.parse_money(text) if text else None
            if not has_dice(text):
                # A sign may only join coins, as in "2 gold + 5 silver".
                with suppress(RuleError):
                    return game.parse_money(text)
            whose, text = rollers.named_in(self.seat, text)
            fixed, amounts = parse_rolled_money(text, game.parse_money)
            limit = game.format_money(MAX_MONEY)
            wanted = _checked(self.seat, ToRoll(amounts, MAX_MONEY, fixed, whose), limit)
            _must_give_something(wanted.amounts)
            return wanted


@contextmanager
def rolling(act: ActionContext, form: forms.Form) -> Iterator[bool]:
    """Put a number in place of each roll in a valid form, and log the dice after what was done with them.

    It gives whether anything was rolled.
    """
    rolled = []
    for name in form.fields:
        if isinstance(wanted := form.cleaned_data.get(name), ToRoll):
            form.cleaned_data[name], results = wanted.roll(act)
            rolled.append((form[name].label, wanted, results))
    yield bool(rolled)
    for label, wanted, results in rolled:
        for amount, result in zip(wanted.amounts, results, strict=True):
            text = f"{label}: {heading(result.expression, str(wanted.whose or ''))} {amount.unit}".strip()
            say_roll(act, text, wanted.whose, wanted.readers(), result)


def say_roll(
    act: ActionContext, text: str, about: Character | None, to: Audience, result: Result, folded: bool = False
) -> None:
    act.say(
        "roll",
        text,
        about,
        to=to,
        throws=result.throws,
        total=result.total,
        working=steps(result),
        folded=folded,
    )


def _checked(seat: Seat, wanted: ToRoll, limit: str) -> ToRoll:
    amounts = [
        replace(each, expression=_ready(seat, each.expression, wanted.whose)) for each in wanted.amounts
    ]
    if sum(each.expression.dice for each in amounts) > MAX_DICE:
        raise RuleError(f"An amount takes up to {MAX_DICE} dice.")
    _must_give_something([each for each in amounts if not each.expression.dice])
    if wanted.fixed + sum(each.most for each in amounts) > wanted.most:
        raise RuleError(f"That could come to more than the limit of {limit}.")
    return replace(wanted, amounts=amounts)


def _must_give_something(amounts: Sequence[Amount]) -> None:
    for each in amounts:
        if each.most < 1:
            raise RuleError(f"{each.expression.text} never comes to more than 0.")


def _ready(seat: Seat, expression: Expression, whose: Character | None) -> Expression:
    seat.game.check_dice(expression)
    if expression.attributes and whose is None:
        raise rollers.unnamed(expression)
    return rollers.with_adds(seat, expression, whose) if whose else expression
