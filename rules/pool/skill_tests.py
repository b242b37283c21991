"""Tests of an attribute and a skill. The code calls them trials, to keep them apart from its own tests."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.dice.rolls import Dice, Face, Throw
from rules.explain import Line, Number

SIDES = 6
LEAST_SUCCESS = 4


class Difficulty(StrEnum):
    VERY_EASY = "Very Easy"
    EASY = "Easy"
    AVERAGE = "Average"
    COMPLEX = "Complex"
    HARD = "Hard"
    VERY_HARD = "Very Hard"
    NEARLY_IMPOSSIBLE = "Nearly Impossible"

    def needs(self, very_hard: int = 4) -> int:
        """The successes that pass. The text gives Very Hard no number, so a house rule does."""
        return dict(zip(Difficulty, (0, 1, 1, 2, 3, very_hard, 6), strict=True))[self]


@dataclass(frozen=True)
class DicePool:
    """What someone brings to a trial: dice, the +1s of one piece of gear, and successes added or lost."""

    dice: Number
    gear: str = ""
    raises: int = 0
    extra: Number = field(default_factory=Number)

    def at(self, difficulty: Difficulty) -> "DicePool":
        """An Easy test gives one success free."""
        if difficulty is not Difficulty.EASY:
            return self
        return replace(self, extra=self.extra.plus(Line(difficulty.value, 1)))


@dataclass(frozen=True)
class Attempt:
    throw: Throw
    successes: Number

    @property
    def faces(self) -> list[int]:
        """As they fell, so that `settle` gives the same attempt again."""
        return [face.value for face in self.throw.faces]


def place_raises(values: Sequence[int], raises: int) -> tuple[Face, ...]:
    """Spend the +1s on the nearest misses first, which makes the most successes."""
    added = [0] * len(values)
    for place in sorted(range(len(values)), key=lambda place: -values[place]):
        short = LEAST_SUCCESS - values[place]
        if 0 < short <= raises:
            added[place] = short
            raises -= short
    return tuple(
        Face(SIDES, value, success=value + raised >= LEAST_SUCCESS, raised=raised)
        for value, raised in zip(values, added, strict=True)
    )


def settle(hand: DicePool, values: Sequence[int]) -> Attempt:
    faces = place_raises(values, hand.raises)
    natural = sum(value >= LEAST_SUCCESS for value in values)
    successes = Number.of(f"Dice showing {LEAST_SUCCESS} or more", natural)
    if hand.raises:
        lifted = sum(bool(face.raised) for face in faces)
        successes = successes.plus(Line(f"Dice raised by {hand.gear}", lifted))
    return Attempt(Throw(faces), successes.plus(*hand.extra.lines).at_least(0, "Never below 0"))


def roll(hand: DicePool, dice: Dice) -> Attempt:
    return settle(hand, [dice.roll(SIDES) for _ in range(hand.dice.value)])
