"""Each fighter's dice and total for a round."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat

from rules.dice.rolls import Dice, GivenDice, Rolled, roll_dice, roll_weapon
from rules.explain import Line, Number
from rules.tnt.combat.bulk import MOST_LISTED, BulkDice, tally
from rules.tnt.combat.fighters import Fighter
from rules.tnt.combat.scores import Plan, plan_for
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
    # Its dice came from the fighter's seed, which is stored in their place.
    seeded: bool = False
    # The faces of a throw in bulk. `rolled` then has only their total.
    poured: bytes = b""

    @property
    def threw(self) -> bool:
        return bool(self.poured or self.rolled.throws)

    @property
    def shown(self) -> Number:
        """What its dice came to. A struggle adds nothing to the side, and has a total of its own."""
        return self.struggle.total if self.struggle else self.total

    @property
    def tally(self) -> str:
        """What to show in place of faces that are too many to list, and otherwise empty."""
        many = any(len(throw.faces) > MOST_LISTED for throw in self.rolled.throws)
        return tally(self.rolled.faces if many else self.poured)

    @property
    def critical(self) -> bool:
        return self.struggle is None and len(self.rolled.throws) > 1

    @property
    def faces(self) -> tuple[int, ...]:
        """What to store, so that however often the round is re-scored no die is thrown twice."""
        return () if self.seeded else self.rolled.faces + self.spare


def roll_fighter(fighter: Fighter, dice: Dice) -> FighterRoll:
    plan = plan_for(fighter)
    if isinstance(dice, BulkDice) and plan.dice > MOST_LISTED:
        # So many dice never all match, so there is no critical to look for.
        poured = dice.pour(plan.dice)
        line = Line(f"{plan.dice}d", sum(poured))
        return FighterRoll(fighter, Rolled((), line.amount), plan.total(line), plan=plan, poured=poured)
    rolled = roll_weapon(plan.dice, dice) if fighter.view.criticals else roll_dice(plan.dice, dice)
    thrown = [
        Line("Critical" if index else f"{plan.dice}d", throw.total)
        for index, throw in enumerate(rolled.throws)
    ]
    return FighterRoll(fighter, rolled, plan.total(*thrown), plan=plan)


def score(fighter: Fighter, faces: Sequence[int], dice: Dice, struggling: bool = False) -> FighterRoll:
    """One fighter's roll from stored faces, or else their seed. `dice` gives only those that lack."""
    stored, seed = GivenDice(faces), None if faces else fighter.seed
    source: Dice = _StoredFirst(repeat(stored, len(faces)), dice) if seed is None else BulkDice(seed)
    roll = roll_fighter(fighter, source)
    if struggling:
        attempt = attempt_save(fighter.view, "STR", source)
        roll = replace(roll, rolled=attempt.rolled, struggle=attempt)
    return replace(roll, spare=stored.left, seeded=seed is not None)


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
    stored: Iterator[Dice]
    fresh: Dice

    def roll(self, sides: int) -> int:
        return next(self.stored, self.fresh).roll(sides)
