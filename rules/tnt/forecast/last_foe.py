"""The MR that one more foe must have for a fight to be won with a given chance."""

import numpy as np

from rules.tnt.combat import MAX_MR
from rules.tnt.forecast.matchup import Matchup
from rules.tnt.forecast.simulation import fight, generator

_POINTS = 12
_ROUGH_FIGHTS = 40
_FINE_FIGHTS = 600
_FINE_POINTS = 5
# The combatants of all the fights in one pass.
_MOST_AT_ONCE = 40_000


def last_foe_mr(matchup: Matchup, chance: float, most: int, seed: int) -> tuple[int, float]:
    """From 1 to `most`, with the chance that it gives. The last foe must have an MR and be no boss."""
    rng = generator(seed)

    def wins(mrs: list[int], fights: int) -> list[float]:
        fights = max(min(fights, _MOST_AT_ONCE // (matchup.size * len(mrs))), 1)
        health = matchup.foes.health.repeat(len(mrs) * fights, axis=1)
        health[-1] = np.repeat(mrs, fights)
        ends = fight(matchup, health, matchup.foes.boss_mr.repeat(len(mrs) * fights, axis=1), rng)
        return list(ends.won.reshape(-1, fights).mean(axis=1).tolist())

    low, high, fights = 1, min(max(most, 1), MAX_MR), _ROUGH_FIGHTS
    while high - low >= _FINE_POINTS:
        mrs = sorted({round(each) for each in np.linspace(low, high, _POINTS).tolist()})
        # Counting the points above it finds the crossing even where sampling has made the curve uneven.
        above = sum(win >= chance for win in wins(mrs, fights))
        low, high, fights = mrs[max(above - 1, 0)], mrs[min(above, len(mrs) - 1)], 5 * _ROUGH_FIGHTS
    mrs = list(range(max(low - 1, 1), min(high + 1, MAX_MR) + 1))
    return min(zip(mrs, wins(mrs, _FINE_FIGHTS), strict=True), key=lambda each: abs(each[1] - chance))
