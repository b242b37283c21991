"""The win chance as the same monsters are made weaker or stronger, each in proportion to its MR."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from rules.errors import RuleError
from rules.tnt.combat import MAX_MR
from rules.tnt.forecast.matchup import Matchup
from rules.tnt.forecast.plans import STALEMATE
from rules.tnt.forecast.ranks import column
from rules.tnt.forecast.simulation import fight, generator
from rules.tnt.forecast.throws import Ints

_POINTS = 15
_CANDIDATES = 9
# The most turns that one pass over some totals may take.
_WORK = 8_000_000


@dataclass(frozen=True, slots=True)
class Point:
    """`mrs` are the Fighting MRs that make up `total_mr`."""

    total_mr: int
    win: float
    fights: int
    mrs: tuple[int, ...]


def win_curve(matchup: Matchup, seed: int | None = None) -> tuple[Point, ...]:
    """Points across the slope from sure victory to sure defeat. There are none if no foe has an MR."""
    mrs = [view.fighting_mr for view in matchup.foes.creatures]
    if not mrs:
        return ()
    rng = generator(seed)
    least, most = len(mrs), max(MAX_MR * sum(mrs) // max(mrs), len(mrs))
    # A rough pass about the party's rating finds the slope, and a second spends its fights there.
    rating = max(matchup.rating.value, 10)
    totals = np.clip([least, *np.geomspace(rating / 3, rating * 4, _POINTS), rating * 12, most], least, most)
    rough = _try(matchup, totals, 30, rng)
    first = next((at for at, point in enumerate(rough) if point.win < 1), len(rough) - 1)
    last = max((at for at, point in enumerate(rough) if point.win > 0), default=0)
    low, high = rough[max(first - 1, 0)].total_mr, rough[min(last + 1, len(rough) - 1)].total_mr
    room = (high - low) / 6
    return _try(matchup, np.linspace(max(low - room, least), min(high + room, most), _POINTS), 250, rng)


def mr_for(matchup: Matchup, curve: Sequence[Point], chance: float, seed: int | None = None) -> Point:
    """The total MR whose win chance comes nearest to `chance`. On a cliff that may not be very near."""
    if not 0 < chance < 1:
        raise RuleError("The chance must be from 1% to 99%.")
    if not curve:
        raise RuleError("None of these foes has an MR to change.")
    # Counting the points above it finds the crossing even where sampling has made the curve uneven.
    above = sum(point.win >= chance for point in curve)
    low, high = curve[max(above - 1, 0)].total_mr, curve[min(above, len(curve) - 1)].total_mr
    slack = max((high - low) // 4, 1)
    least, most = max(low - slack, curve[0].total_mr), min(high + slack, curve[-1].total_mr)
    tried = _try(matchup, np.linspace(least, most, _CANDIDATES), 600, generator(seed))
    return min(tried, key=lambda point: abs(point.win - chance))


def _try(
    matchup: Matchup, totals: Iterable[float], fights: int, rng: np.random.Generator
) -> tuple[Point, ...]:
    foes = matchup.foes
    now = column(view.fighting_mr for view in foes.creatures)
    mrs = np.hstack([_divided(total, now) for total in sorted({round(total) for total in totals})])
    health = foes.health.repeat(mrs.shape[1], axis=1)
    health[foes.heroes :] = np.clip(np.rint(health[foes.heroes :] / now * mrs), 1, 100 * MAX_MR)
    fights = max(min(fights, _WORK // (STALEMATE * matchup.size * mrs.shape[1])), 1)
    bosses = mrs * (foes.boss_mr > 0)
    ends = fight(matchup, health.repeat(fights, axis=1), bosses.repeat(fights, axis=1), rng)
    wins = ends.won.reshape(-1, fights).mean(axis=1)
    tried = zip(mrs.T.tolist(), wins, strict=True)
    points = {sum(each): Point(sum(each), float(win), fights, tuple(each)) for each, win in tried}
    return tuple(points.values())


def _divided(total: int, now: Ints) -> Ints:
    """`total` in the proportions of `now`, the spare points going to the largest remainders."""
    shares, remainders = np.divmod(now.astype(np.int64) * total, now.sum())
    shares[np.argsort(-remainders[:, 0], kind="stable")[: total - shares.sum()]] += 1
    return np.clip(shares, 1, MAX_MR).astype(np.int32)
