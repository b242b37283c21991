"""The odds of the next round, by convolution and without throwing a die."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rules.dice.distribution import Distribution, add_all, sum_distribution, weapon_distribution
from rules.tnt.forecast.matchup import Matchup
from rules.tnt.forecast.ranks import Ranks
from rules.tnt.forecast.throws import MOST_TABLED, Ints

# Totals less likely than this are dropped from either end, which keeps a thousand dice quick.
_NEGLIGIBLE = 1e-15


@dataclass(frozen=True, slots=True)
class RoundOdds:
    """`dealt` and `taken` are the damage that the party can expect, after armour and counting overkill."""

    win: float
    tie: float
    lose: float
    dealt: float
    taken: float


def round_odds(matchup: Matchup) -> RoundOdds:
    (ours, our_spells), (theirs, their_spells) = _total(matchup.party), _total(matchup.foes)
    lead = _trimmed(ours.add(theirs.negate()))
    chances = lead.probabilities / lead.probabilities.sum()
    leads = np.arange(lead.offset, lead.offset + len(chances), dtype=np.int32)
    return RoundOdds(
        win=lead.at_least(1),
        tie=float(chances[leads == 0].sum()),
        lose=lead.negate().at_least(1),
        dealt=float(_losses(matchup.foes, leads, our_spells) @ chances),
        taken=float(_losses(matchup.party, -leads, their_spells) @ chances),
    )


def _total(side: Ranks) -> tuple[Distribution, Ints]:
    """The side's total, and how much of it is spells."""
    stance, mr = side.stance(0), side.fighting_mr(side.health, side.boss_mr)
    spells = side.spells(stance, side.health, mr)
    adds = np.concatenate([side.hero_adds(stance, side.health), stance.adds[side.heroes :] + mr // 2])
    rolls, plain_dice, flat = [], 0, int(spells.sum())
    for row in np.flatnonzero(stance.rolls):
        count, bonus = int(stance.dice[row, 0]), int(adds[row, 0])
        criticals = side.plans[row].view.criticals and count <= MOST_TABLED
        if criticals or count + bonus < 0:
            rolls.append(_never_negative(dice_total(count, criticals).shift(bonus)))
        else:
            plain_dice, flat = plain_dice + count, flat + bonus
    return _trimmed(add_all([*rolls, dice_total(plain_dice, False)])).shift(flat), spells


@lru_cache(maxsize=256)
def dice_total(count: int, criticals: bool) -> Distribution:
    if criticals:
        return _trimmed(weapon_distribution(count))
    if count <= MOST_TABLED:
        return sum_distribution(count)
    return _trimmed(dice_total(count // 2, False).add(dice_total(count - count // 2, False)))


def _trimmed(roll: Distribution) -> Distribution:
    likely = np.flatnonzero(roll.probabilities > _NEGLIGIBLE)
    return Distribution(roll.offset + int(likely[0]), roll.probabilities[likely[0] : likely[-1] + 1])


def _never_negative(roll: Distribution) -> Distribution:
    if roll.offset >= 0:
        return roll
    nothing, rest = np.split(roll.probabilities, [1 - roll.offset])
    return Distribution(0, np.concatenate([[nothing.sum()], rest]))


def _losses(side: Ranks, beaten_by: Ints, spells: Ints) -> Ints:
    health = side.health.repeat(len(beaten_by), axis=1)
    aimed = spells.repeat(len(beaten_by), axis=1) if spells.any() else None
    return np.asarray(side.losses(side.stance(0), health, beaten_by, aimed).sum(axis=0))
