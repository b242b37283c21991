"""Saving rolls: alone, opposed and together."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice.rolls import Dice, Rolled, roll_save
from rules.errors import RuleError
from rules.explain import Line, Number
from rules.tnt.attributes import attribute_named
from rules.tnt.view import View

DIFFICULTIES = {"Easy": 5, "Average": 10, "Difficult": 15, "Very Difficult": 20}


@dataclass(frozen=True, slots=True)
class Attempt:
    """One saving roll, before it is set against a target or another roll."""

    name: str
    attribute: str
    rolled: Rolled
    total: Number

    @property
    def botch(self) -> bool:
        return self.rolled.botch


@dataclass(frozen=True, slots=True)
class Save:
    attempt: Attempt
    target: int

    @property
    def success(self) -> bool:
        return not self.attempt.botch and self.attempt.total.value >= self.target


@dataclass(frozen=True, slots=True)
class OpposedSave:
    """`winner` is None for a tie, which changes nothing."""

    first: Attempt
    second: Attempt
    winner: Attempt | None


@dataclass(frozen=True, slots=True)
class SaveTogether:
    attempts: tuple[Attempt, ...]
    total: Number
    target: int

    @property
    def botches(self) -> tuple[Attempt, ...]:
        return tuple(attempt for attempt in self.attempts if attempt.botch)

    @property
    def success(self) -> bool:
        return len(self.botches) < len(self.attempts) and self.total.value >= self.target


def attempt_save(view: View, attribute: str, dice: Dice) -> Attempt:
    name = attribute_named(attribute)
    rolled = roll_save(dice)
    return Attempt(view.name, name, rolled, Number((Line("Dice", rolled.total), *view.save_adds(name).lines)))


def make_save(view: View, attribute: str, target: int, dice: Dice) -> Save:
    return Save(attempt_save(view, attribute, dice), target)


def opposed_save(first: Attempt, second: Attempt) -> OpposedSave:
    """The higher total wins. A botch loses whatever the adds, and two botches tie."""
    if first.botch != second.botch:
        return OpposedSave(first, second, second if first.botch else first)
    if first.botch or first.total.value == second.total.value:
        return OpposedSave(first, second, None)
    return OpposedSave(first, second, first if first.total.value > second.total.value else second)


def save_together(attempts: Sequence[Attempt], target: int) -> SaveTogether:
    if not attempts:
        raise RuleError("Working together needs at least one roll.")
    lines = (Line(one.name, one.total.value, not one.botch, "botch" if one.botch else "") for one in attempts)
    return SaveTogether(tuple(attempts), Number(tuple(lines)), target)
