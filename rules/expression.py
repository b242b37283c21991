"""What a dice expression is made of, and how each part rolls."""

from dataclasses import dataclass
from enum import StrEnum
from typing import assert_never

from rules.dice import (
    Dice,
    Rolled,
    Throw,
    roll_best,
    roll_d66,
    roll_dice,
    roll_exploding,
    roll_save,
    roll_successes,
    roll_weapon,
    roll_worst,
)


class Kind(StrEnum):
    """The forms of a term. Those that follow the dice have their suffix as their value."""

    NUMBER = "number"
    SUM = "sum"
    SAVE = "save"
    D66 = "d66"
    CRITICAL = "crit"
    EXPLODE = "!"
    SUCCESSES = ">="
    KEEP_HIGHEST = "kh"
    KEEP_LOWEST = "kl"
    DROP_HIGHEST = "dh"
    DROP_LOWEST = "dl"


@dataclass(frozen=True)
class Term:
    """One part of a sum. `number` is the constant, the dice kept or dropped, or the least success."""

    kind: Kind
    count: int = 0
    sides: int = 6
    number: int = 0
    sign: int = 1

    @property
    def text(self) -> str:
        """The term in its usual spelling, without its sign."""
        dice = f"{self.count}d{self.sides}"
        match self.kind:
            case Kind.NUMBER:
                return str(self.number)
            case Kind.SAVE:
                return "save"
            case Kind.D66:
                return "d66" if self.count == 1 else f"{self.count}d66"
            case Kind.SUM:
                return dice
            case Kind.CRITICAL | Kind.EXPLODE:
                return f"{dice}{self.kind}"
            case _:
                return f"{dice}{self.kind}{self.number}"

    @property
    def dice(self) -> int:
        """How many dice are thrown before any is rolled again."""
        return 2 * self.count if self.kind in (Kind.SAVE, Kind.D66) else self.count

    @property
    def kept(self) -> int:
        """How many dice a keep or drop leaves."""
        dropping = self.kind in (Kind.DROP_HIGHEST, Kind.DROP_LOWEST)
        return self.count - self.number if dropping else self.number

    def roll(self, dice: Dice) -> Rolled:
        """Roll the term, leaving its sign aside."""
        match self.kind:
            case Kind.NUMBER:
                return Rolled((), self.number)
            case Kind.SUM:
                return roll_dice(self.count, dice, self.sides)
            case Kind.SAVE:
                return roll_save(dice)
            case Kind.D66:
                rolls = [roll_d66(dice) for _ in range(self.count)]
                return Rolled(tuple(each.throws[0] for each in rolls), sum(each.total for each in rolls))
            case Kind.CRITICAL:
                return roll_weapon(self.count, dice)
            case Kind.EXPLODE:
                return roll_exploding(self.count, dice, self.sides)
            case Kind.SUCCESSES:
                return roll_successes(self.count, self.number, dice, self.sides)
            case Kind.KEEP_HIGHEST | Kind.DROP_LOWEST:
                return roll_best(self.count, self.kept, dice, self.sides)
            case Kind.KEEP_LOWEST | Kind.DROP_HIGHEST:
                return roll_worst(self.count, self.kept, dice, self.sides)
            case _:
                assert_never(self.kind)


@dataclass(frozen=True)
class Expression:
    """A sum of terms and its label, as `parse` returns it."""

    terms: tuple[Term, ...]
    label: str = ""

    @property
    def text(self) -> str:
        """The expression in its usual spelling, without the label."""
        return "".join(("+" if term.sign > 0 else "-") + term.text for term in self.terms).removeprefix("+")


@dataclass(frozen=True)
class Part:
    """One term and how it fell."""

    term: Term
    rolled: Rolled

    @property
    def amount(self) -> int:
        """What the term adds to the total; negative if it is subtracted."""
        return self.term.sign * self.rolled.total


@dataclass(frozen=True)
class Result:
    """A rolled expression. The total is the sum of its parts' amounts."""

    expression: Expression
    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def label(self) -> str:
        return self.expression.label

    @property
    def botch(self) -> bool:
        return any(part.rolled.botch for part in self.parts)

    @property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(throw for part in self.parts for throw in part.rolled.throws)

    @property
    def faces(self) -> tuple[int, ...]:
        """Every value in order, so that `GivenDice(faces)` replays the roll."""
        return tuple(value for part in self.parts for value in part.rolled.faces)
