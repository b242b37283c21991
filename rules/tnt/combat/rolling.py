"""Each fighter's dice and total for a round."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.dice import Dice, GivenDice, Rolled, roll_dice, roll_weapon
from rules.explain import Line, Number
from rules.tnt.combat.fighters import Fighter
from rules.tnt.combat.scoring import Plan, plan_for
from rules.tnt.saves import Attempt, attempt_save


@dataclass(frozen=True, slots=True)
class FighterRoll:
    """`spare` holds stored faces that a re-scoring did not need. `struggle` is a STR roll over a hold."""

    fighter: Fighter
    rolled: Rolled
    total: Number
    spare: tuple[int, ...] = ()
    plan: Plan = field(default_factory=Plan)
    struggle: Attempt | None = None
    typed: bool = False

    @property
    def critical(self) -> bool:
        return self.struggle is None and len(self.rolled.throws) > 1

    @property
    def faces(self) -> tuple[int, ...]:
        """What to store, so that however often the round is re-scored no die is thrown twice."""
        return self.rolled.faces + self.spare


def roll_fighter(fighter: Fighter, dice: Dice) -> FighterRoll:
    plan = plan_for(fighter)
    rolled = roll_weapon(plan.dice, dice) if fighter.view.criticals else roll_dice(plan.dice, dice)
    thrown = [
        Line("Critical" if index else f"{plan.dice}d", throw.total)
        for index, throw in enumerate(rolled.throws)
    ]
    return FighterRoll(fighter, rolled, plan.total(*thrown), plan=plan)


def score(fighter: Fighter, faces: Sequence[int], dice: Dice, struggling: bool = False) -> FighterRoll:
    """One fighter's roll from stored faces. `dice` gives only those that lack."""
    stored = GivenDice(faces)
    source = _StoredFirst(stored, dice)
    roll = roll_fighter(fighter, source)
    if struggling:
        attempt = attempt_save(fighter.view, "STR", source)
        roll = replace(roll, rolled=attempt.rolled, struggle=attempt)
    return replace(roll, spare=stored.left)


def roll_round(fighters: Iterable[Fighter], dice: Dice) -> tuple[FighterRoll, ...]:
    """A roll for each fighter who is able, in listed order."""
    return tuple(roll_fighter(fighter, dice) for fighter in fighters if fighter.able)


def rescore_round(
    fighters: Iterable[Fighter], faces: Mapping[int, Sequence[int]], dice: Dice
) -> tuple[FighterRoll, ...]:
    """Score stored faces, by fighter id, with today's numbers. `dice` gives only the faces that lack."""
    return tuple(score(fighter, faces.get(fighter.id, ()), dice) for fighter in fighters if fighter.able)


@dataclass(frozen=True)
class _StoredFirst:
    stored: GivenDice
    fresh: Dice

    def roll(self, sides: int) -> int:
        return (self.stored if self.stored.left else self.fresh).roll(sides)
