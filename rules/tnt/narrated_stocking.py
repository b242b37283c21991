"""Stores for a run with no GM, in which every round is a click and one lost fight is the end.

Near a party's match the margins are small and armour stops them, so a fight lasts dozens of rounds.
These bands stay below that, and have a leader who fights at full strength but has little to lose.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from rules.adventures.stocking import words
from rules.adventures.stocking.stores import Band, Danger, Deed, Stores, strongest
from rules.tnt.book import Book
from rules.tnt.combat import MAX_MR
from rules.tnt.forecast import Entrant, Forecast, match, simulate
from rules.tnt.levels import level_for_xp
from rules.tnt.monsters import Monster
from rules.tnt.stocking import MOST_IN_A_BAND, Fitter, one, stores_with, unhurt
from rules.tnt.values import Creature, Hero

# The least chance of winning in plain melee, unhurt, and the most rounds on average.
BAND, BOSS = (0.985, 4.5), (0.9, 7.0)
# For each level. A level costs 300 for each, which is about one dungeon.
_XP = {Deed.FIGHT: 40, Deed.TRAP: 20, Deed.BOSS: 150}
# As shares of the MR that would match the party.
_FOLLOWERS, _LEADERS_CON, _BOSSES_CON = 0.35, 0.15, 0.25
_BANDS, _FIGHTS = 4, 300


def narrated_stores(party: Sequence[Entrant], book: Book, seed: int) -> Stores:
    fitter = Fitter([replace(each, being=unhurt(each.being)) for each in party], book, seed)
    # A monster is offered if it is at most 0.6 of this.
    kinds: Sequence[Monster | None] = fitter.kinds(round(fitter.even * _FOLLOWERS / 0.6))[:_BANDS]
    bands = [_band(fitter, kind, seed) for kind in kinds or [None]]
    level = round(fmean(level_for_xp(it.being.xp) if isinstance(it.being, Hero) else 1 for it in party))
    return replace(
        stores_with(fitter, Danger.FAIR, bands, _boss(fitter, seed)),
        wanderers=[band.foes for band in bands],
        rewards={deed: f"xp {points * level}" for deed, points in _XP.items()},
    )


def _band(fitter: Fitter, kind: Monster | None, seed: int) -> Band:
    count = min(max(int(fitter.even * _FOLLOWERS / kind.mr), 1), MOST_IN_A_BAND) if kind else 0
    named = fitter.named(count, kind) if kind else None
    followers = [kind.creature] * count if kind and named else []
    leader, wins = _leader(fitter, followers, _LEADERS_CON, BAND, seed)
    if kind and leader.mr < kind.mr / 2:
        # The followers alone are nearly too much.
        return _band(fitter, None, seed)
    name = fitter.leader(kind, leader.mr)
    written, seen = f"{name} {leader.mr}/{leader.con_mr}", one(name.lower())
    if named:
        written, seen = f"{named[0]} and {written}", f"{named[1]} and {seen}"
    return Band(written, seen, wins)


def _boss(fitter: Fitter, seed: int) -> Band:
    title, (boss, wins) = fitter.chance.choice(words.TITLES), _leader(fitter, [], _BOSSES_CON, BOSS, seed)
    return Band(f"{title} {boss.mr}/{boss.con_mr}", f"the {title}", wins)


def _leader(
    fitter: Fitter, followers: list[Creature], share: float, limits: tuple[float, float], seed: int
) -> tuple[Creature, float]:
    """The strongest who keeps the fight within the limits, with the chance of winning it."""

    def rated(mr: int) -> Creature:
        return Creature("Leader", mr, con_mr=min(max(round(fitter.even * share), 1), mr))

    def fought(mr: int) -> Forecast:
        foes = [*map(Entrant, [*followers, rated(mr)])]
        return simulate(match(fitter.party, foes, fitter.book), _FIGHTS, seed)

    ratings = range(1, min(fitter.even, MAX_MR) + 1)
    mr = strongest(ratings, lambda mr: (it := fought(mr)).win >= limits[0] and it.rounds <= limits[1])
    return rated(mr), fought(mr).win
