"""What a dice expression is made of, and how each part rolls."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from rules.dice.rolls import (
    Dice,
    Rolled,
    Throw,
    roll_d66,
    roll_dice,
    roll_exploding,
    roll_keeping,
    roll_save,
    roll_successes,
    roll_weapon,
)
from rules.errors import RuleError

# Those of Tunnels & Trolls. They are here because the notation names them.
ATTRIBUTE_NAMES = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "CON": "Constitution",
    "INT": "Intelligence",
    "LUC": "Luck",
    "CHA": "Charisma",
    "ESS": "Essence",
}


def no_character(attribute: str) -> RuleError:
    return RuleError(f"{attribute} stands for a character's adds, and no character is named.")


class Kind(StrEnum):
    """The forms of a term. Those that follow the dice have their suffix as their value."""

    NUMBER = "number"
    ATTRIBUTE = "attribute"
    BRACKETS = "brackets"
    PRODUCT = "product"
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
    # What brackets add up, or a product's factors from left to right.
    terms: tuple["Term", ...] = ()
    # Whether this factor divides what comes before it.
    divides: bool = False
    attribute: str = ""
    # None until a character is named.
    adds: int | None = None

    @property
    def text(self) -> str:
        """The term in its usual spelling, without its sign."""
        dice = f"{self.count}d{self.sides}"
        match self.kind:
            case Kind.NUMBER:
                return str(self.number)
            case Kind.ATTRIBUTE:
                return self.attribute
            case Kind.BRACKETS:
                return f"({_sum_text(self.terms)})"
            case Kind.PRODUCT:
                return "".join("*/"[each.divides] + _sum_text([each]) for each in self.terms)[1:]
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

    @property
    def constant(self) -> int:
        """The value of a number or an attribute."""
        if self.kind is Kind.NUMBER:
            return self.number
        if self.adds is None:
            raise no_character(self.attribute)
        return self.adds

    @property
    def known(self) -> bool:
        """Whether every attribute in it has its adds."""
        return self.adds is not None if self.attribute else all(each.known for each in self.terms)

    def applied(self, so_far: int, amount: int) -> int:
        """A product's value once this factor has come to `amount`."""
        return so_far // amount if self.divides else so_far * amount

    def with_adds(self, adds: Mapping[str, int]) -> "Term":
        inner = tuple(each.with_adds(adds) for each in self.terms)
        return replace(self, terms=inner, adds=adds.get(self.attribute, self.adds))

    def roll(self, dice: Dice) -> "Part":
        if not self.terms:
            return Part(self, self._thrown(dice))
        parts = tuple(each.roll(dice) for each in self.terms)
        if self.kind is Kind.BRACKETS:
            total = sum(part.amount for part in parts)
        else:
            total = reduce(lambda so_far, part: part.term.applied(so_far, part.amount), parts, 1)
        throws = tuple(throw for part in parts for throw in part.rolled.throws)
        return Part(self, Rolled(throws, total, any(part.rolled.botch for part in parts)), parts)

    def _thrown(self, dice: Dice) -> Rolled:
        match self.kind:
            case Kind.NUMBER | Kind.ATTRIBUTE:
                return Rolled((), self.constant)
            case Kind.SUM:
                return roll_dice(self.count, dice, self.sides)
            case Kind.SAVE:
                return roll_save(dice)
            case Kind.D66:
                return roll_d66(self.count, dice)
            case Kind.CRITICAL:
                return roll_weapon(self.count, dice)
            case Kind.EXPLODE:
                return roll_exploding(self.count, dice, self.sides)
            case Kind.SUCCESSES:
                return roll_successes(self.count, self.number, dice, self.sides)
            case Kind.KEEP_HIGHEST | Kind.DROP_LOWEST:
                return roll_keeping(self.count, self.kept, dice, self.sides, highest=True)
            case Kind.KEEP_LOWEST | Kind.DROP_HIGHEST:
                return roll_keeping(self.count, self.kept, dice, self.sides, highest=False)
            case _:
                raise ValueError(f"{self.kind} has no dice of its own")


@dataclass(frozen=True)
class Expression:
    """A sum of terms, its label, and any target for its total, as `parse` returns it."""

    terms: tuple[Term, ...]
    label: str = ""
    target: int | None = None

    @property
    def text(self) -> str:
        """The expression in its usual spelling, without the label."""
        return _sum_text(self.terms) + ("" if self.target is None else f">={self.target}")

    @property
    def every_term(self) -> list[Term]:
        """From left to right, with those inside brackets and products."""
        return list(_walk(self.terms))

    @property
    def dice(self) -> int:
        """How many dice are thrown before any is rolled again."""
        return sum(term.dice for term in self.every_term)

    @property
    def attributes(self) -> tuple[str, ...]:
        """Those whose adds it needs."""
        return tuple(dict.fromkeys(term.attribute for term in self.every_term if term.attribute))


def _sum_text(terms: Iterable[Term]) -> str:
    return "".join(("+" if term.sign > 0 else "-") + term.text for term in terms).removeprefix("+")


def _walk(terms: Iterable[Term]) -> Iterator[Term]:
    for term in terms:
        yield term
        yield from _walk(term.terms)


@dataclass(frozen=True)
class Part:
    """One term and how it fell."""

    term: Term
    rolled: Rolled
    # Those inside brackets or a product.
    parts: tuple["Part", ...] = ()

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
    def success(self) -> bool | None:
        """Whether it made the expression's target, if there is one. A botch fails."""
        target = self.expression.target
        return None if target is None else not self.botch and self.total >= target

    @property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(throw for part in self.parts for throw in part.rolled.throws)

    @property
    def faces(self) -> tuple[int, ...]:
        """Every value in order, so that `GivenDice(faces)` replays the roll."""
        return tuple(value for part in self.parts for value in part.rolled.faces)
