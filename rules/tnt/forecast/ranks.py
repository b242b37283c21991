"""One side in many fights at once. Arrays have a row for each combatant and a column for each fight."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules.tnt.attributes import INCAPACITATED_AT
from rules.tnt.creatures import CreatureSheet
from rules.tnt.forecast.plans import Move, Plan, Step, spell_damage
from rules.tnt.forecast.throws import Ints, throw
from rules.tnt.house import HouseRules
from rules.tnt.sheet import Sheet

# Who takes a spare point is one number: being in front, then health, then listed order.
_PLACES = 256
_IN_FRONT = 1 << 29
_MOST_COMPARED = 12


def column(values: Iterable[int]) -> Ints:
    return np.array(list(values), np.int32).reshape(-1, 1)


@dataclass(frozen=True)
class Stance:
    """A side's moves in one round. `adds` leaves out what comes from `attributes` or from MR."""

    dice: Ints
    adds: Ints
    attributes: Ints
    halves: Ints
    rolls: Ints
    priority: Ints
    casters: tuple[int, ...]
    # None unless a wound could leave some caster unable to pay.
    least_mr: Ints | None

    def cannot_pay(self, health: Ints) -> NDArray[np.bool_] | bool:
        return False if self.least_mr is None else health < self.least_mr


class Ranks:
    """Those with full sheets take the first `heroes` rows, and creatures the rest."""

    def __init__(self, plans: Sequence[Plan], house: HouseRules) -> None:
        self.places = sorted(range(len(plans)), key=lambda place: not isinstance(plans[place].view, Sheet))
        self.plans = [plans[place] for place in self.places]
        self.house = house
        sheets = [plan.view for plan in self.plans if isinstance(plan.view, Sheet)]
        self.creatures = [plan.view for plan in self.plans if isinstance(plan.view, CreatureSheet)]
        self.heroes = len(sheets)
        self.health = column(plan.view.health.value for plan in self.plans)
        self.armour = column(plan.view.armour.value for plan in self.plans)
        self.falls_at = column(INCAPACITATED_AT * (row < self.heroes) for row in range(len(plans)))
        # A boss's Fighting MR. Anyone else has 0, and fights with the MR that is left.
        self.boss_mr = column(view.fighting_mr * view.boss for view in self.creatures)
        self._bosses = bool(self.boss_mr.any())
        self._hurt_below = column(view.health.value + min(view.attributes["CON"].lost, 0) for view in sheets)
        self._steps = zip(*(plan.steps() for plan in self.plans), strict=True)
        self._stances: dict[tuple[Step, ...], Stance] = {}
        self._by_round: list[Stance] = []

    def stance(self, rounds_fought: int) -> Stance:
        while len(self._by_round) <= rounds_fought:
            steps = next(self._steps)
            if steps not in self._stances:
                self._stances[steps] = self._stance(steps)
            self._by_round.append(self._stances[steps])
        return self._by_round[rounds_fought]

    def fighting_mr(self, health: Ints, boss_mr: Ints) -> Ints:
        left = np.maximum(health[self.heroes :], 0)
        return np.where(boss_mr > 0, boss_mr, left) if self._bosses else left

    def hero_adds(self, stance: Stance, health: Ints) -> Ints:
        attributes = stance.attributes[: self.heroes]
        if self.house.injuries_reduce_adds:
            attributes = attributes - np.maximum(self._hurt_below - health[: self.heroes], 0)
        stunted = np.where(attributes > 0, attributes * stance.halves[: self.heroes] // 2, attributes)
        return stance.adds[: self.heroes] + stunted

    def rolled(self, stance: Stance, health: Ints, mr: Ints, rng: np.random.Generator) -> Ints:
        """The side's total in each fight, without its spells."""
        totals, heroes = np.empty_like(health), self.heroes
        if heroes:
            thrown = throw(stance.dice[:heroes], totals[:heroes].shape, True, rng)
            np.add(thrown, self.hero_adds(stance, health), out=totals[:heroes])
        if self.creatures:
            thrown = throw(np.maximum(mr // 10, 1), mr.shape, self.house.monster_criticals, rng)
            np.add(thrown, (mr >> 1) + stance.adds[heroes:], out=totals[heroes:])
        totals *= (totals > 0) & (health > self.falls_at) & ((stance.rolls > 0) | stance.cannot_pay(health))
        return np.asarray(totals.sum(axis=0, dtype=np.int32))

    def spells(self, stance: Stance, health: Ints, mr: Ints) -> Ints:
        """The damage of the side's spells in each fight: a row that armour stops, then one that pierces."""
        damage = np.zeros((2, health.shape[1]), np.int32)
        casting = (health > self.falls_at) & np.logical_not(stance.cannot_pay(health))
        for row in stance.casters:
            plan = self.plans[row]
            assert plan.spell is not None
            size: Ints | int = spell_damage(plan.spell, plan.view)
            if isinstance(plan.view, CreatureSheet):
                per_point = spell_damage(plan.spell, plan.view, 1) - size
                size = size + per_point * (mr[row - self.heroes] // 10 - plan.view.fighting_mr // 10)
            damage[int(plan.spell.pierces)] += size * casting[row]
        return damage

    def losses(self, stance: Stance, health: Ints, beaten_by: Ints, spells: Ints | None) -> Ints:
        """What each loses after armour. The enemy's spells strike the hardiest, and the rest is divided."""
        standing = health > self.falls_at
        hardiness = health * _PLACES
        margin = np.maximum(beaten_by if spells is None else beaten_by - spells[0] - spells[1], 0)
        priority = stance.priority + np.int32(_IN_FRONT) * stance.cannot_pay(health)
        shares = _divide(margin, standing, (hardiness + priority) * standing)
        shares -= self.armour
        if spells is not None:
            hardiness = (hardiness + stance.priority % _PLACES) * standing
            struck = hardiness == hardiness.max(axis=0)
            shares = np.maximum(shares + spells[0] * struck, 0) + spells[1] * struck
        shares *= standing & (shares > 0)
        return shares

    def _stance(self, steps: tuple[Step, ...]) -> Stance:
        moves, halves, least_mrs = zip(*steps, strict=True)
        dice, adds, attributes = zip(*map(_roll, self.plans, moves), strict=True)
        return Stance(
            dice=column(dice),
            adds=column(adds),
            attributes=column(attributes),
            halves=column(halves),
            rolls=column(move not in (Move.CAST, Move.RELOAD) for move in moves),
            priority=column(
                _IN_FRONT * (move == Move.STRIKE and not plan.at_back) + _PLACES - 1 - place
                for move, plan, place in zip(moves, self.plans, self.places, strict=True)
            ),
            casters=tuple(row for row, move in enumerate(moves) if move == Move.CAST),
            least_mr=column(least_mrs) if any(least_mrs) else None,
        )


def _roll(plan: Plan, move: Move) -> tuple[int, int, int]:
    """Dice, flat adds and attribute adds."""
    view = plan.view
    if isinstance(view, CreatureSheet):
        return view.melee.dice.value, view.melee.adds.value - view.fighting_mr // 2, 0
    roll, rapid, attributes = view.melee, 0, plan.attribute_adds(move)
    if plan.shot and move in (Move.SHOOT, Move.VOLLEY):
        roll = plan.shot.missile.roll
        rapid = plan.shot.rapid.amount if plan.shot.rapid and move == Move.VOLLEY else 0
    return roll.dice.value, roll.adds.value + rapid - attributes, attributes


def _divide(damage: Ints, standing: NDArray[np.bool_], priority: Ints) -> Ints:
    if len(priority) == 1:
        return damage[np.newaxis].copy()
    count = np.maximum(standing.sum(axis=0, dtype=np.uint8), 1)
    # Dividing as floats is exact at these sizes, and several times as fast.
    each = (damage / count).astype(np.int32)
    spare = damage - each * count
    if len(priority) <= _MOST_COMPARED:
        ahead = (priority[:, np.newaxis] > priority).view(np.uint8).sum(axis=0, dtype=np.uint8)
        return np.asarray(each + (ahead < spare.astype(np.uint8)))
    first_spared = np.sort(priority.T, axis=1)[np.arange(len(damage)), -1 - spare]
    return np.asarray(each + (priority > first_spared))
