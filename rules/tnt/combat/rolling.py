"""Each fighter's dice and total for a round."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.dice import Dice, GivenDice, Rolled, roll_dice, roll_weapon
from rules.explain import Line, Number
from rules.tnt.combat.fighters import Fighter


@dataclass(frozen=True, slots=True)
class FighterRoll:
    """`spare` holds stored faces that a re-scoring did not need."""

    fighter: Fighter
    rolled: Rolled
    total: Number
    spare: tuple[int, ...] = ()

    @property
    def critical(self) -> bool:
        return len(self.rolled.throws) > 1

    @property
    def faces(self) -> tuple[int, ...]:
        """What to store, so that however often the round is re-scored no die is thrown twice."""
        return self.rolled.faces + self.spare


def roll_fighter(fighter: Fighter, dice: Dice) -> FighterRoll:
    melee = fighter.view.melee
    count = melee.dice.value
    rolled = roll_weapon(count, dice) if fighter.view.criticals else roll_dice(count, dice)
    thrown = [
        Line("Critical" if index else f"{count}d", throw.total) for index, throw in enumerate(rolled.throws)
    ]
    return FighterRoll(fighter, rolled, Number((*thrown, *melee.adds.lines)).at_least(0, "Never below 0"))


def roll_round(fighters: Iterable[Fighter], dice: Dice) -> tuple[FighterRoll, ...]:
    """A roll for each fighter who is able, in listed order."""
    return tuple(roll_fighter(fighter, dice) for fighter in fighters if fighter.able)


def rescore_round(
    fighters: Iterable[Fighter], faces: Mapping[int, Sequence[int]], dice: Dice
) -> tuple[FighterRoll, ...]:
    """Score stored faces, by fighter id, with today's numbers. `dice` gives only the faces that lack."""
    rolls = []
    for fighter in fighters:
        if fighter.able:
            stored = GivenDice(faces.get(fighter.id, ()))
            roll = roll_fighter(fighter, _StoredFirst(stored, dice))
            rolls.append(replace(roll, spare=stored.left))
    return tuple(rolls)


@dataclass(frozen=True)
class _StoredFirst:
    stored: GivenDice
    fresh: Dice

    def roll(self, sides: int) -> int:
        return (self.stored if self.stored.left else self.fresh).roll(sides)
