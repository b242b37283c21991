"""Fights to the finish, thousands at a time. Each step of a round is one array operation on them all."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules.errors import RuleError
from rules.tnt.forecast.matchup import Matchup
from rules.tnt.forecast.plans import STALEMATE
from rules.tnt.forecast.throws import Ints

FIGHTS = 10_000
MAX_FIGHTS = 1_000_000
# Work is counted in turns, one combatant in one round, so that a seed gives the same answer on any machine.
WORK = 200_000_000
_MOST_AT_ONCE = 100_000


@dataclass(frozen=True, slots=True)
class Fate:
    """To fall is to be incapacitated or worse. To die is to reach CON 0 or less."""

    name: str
    falls: float
    dies: float


@dataclass(frozen=True, slots=True)
class Forecast:
    """`fights` is less than `asked` when the work ran out. `rounds` is the mean."""

    asked: int
    fights: int
    win: float
    lose: float
    stall: float
    rounds: float
    usual_rounds: tuple[int, int]
    fates: tuple[Fate, ...]

    @property
    def cut_short(self) -> bool:
        return self.fights < self.asked


@dataclass(frozen=True)
class Endings:
    """A column for each fight. `health` is the party's."""

    won: NDArray[np.bool_]
    lost: NDArray[np.bool_]
    rounds: Ints
    health: Ints


def simulate(matchup: Matchup, fights: int = FIGHTS, seed: int | None = None, work: int = WORK) -> Forecast:
    if not 1 <= fights <= MAX_FIGHTS:
        raise RuleError(f"The number of fights must be from 1 to {MAX_FIGHTS:,}.")
    rng, party, foes = generator(seed), matchup.party, matchup.foes
    batch = max(min(work // STALEMATE, _MOST_AT_ONCE) // matchup.size, 1)
    lengths = np.zeros(STALEMATE + 1, np.int64)
    falls, dies = np.zeros((2, len(party.plans)), np.int64)
    fought = won = lost = 0
    while fought < fights and (work > 0 or not fought):
        count = min(batch, fights - fought)
        ends = fight(matchup, foes.health.repeat(count, axis=1), foes.boss_mr.repeat(count, axis=1), rng)
        fought, won, lost = fought + count, won + int(ends.won.sum()), lost + int(ends.lost.sum())
        lengths += np.bincount(ends.rounds, minlength=STALEMATE + 1)
        falls += (ends.health <= party.falls_at).sum(axis=1)
        dies += (ends.health <= 0).sum(axis=1)
        work -= int(ends.rounds.sum()) * matchup.size
    shortest, longest = np.searchsorted(lengths.cumsum(), [0.1 * fought, 0.9 * fought])
    return Forecast(
        asked=fights,
        fights=fought,
        win=won / fought,
        lose=lost / fought,
        stall=(fought - won - lost) / fought,
        rounds=float(lengths @ np.arange(STALEMATE + 1)) / fought,
        usual_rounds=(int(shortest), int(longest)),
        fates=tuple(
            Fate(party.plans[row].view.name, int(falls[row]) / fought, int(dies[row]) / fought)
            for row in np.argsort(party.places)
        ),
    )


def generator(seed: int | None) -> np.random.Generator:
    # NumPy refuses a negative seed, which `roll --seed` accepts.
    return np.random.default_rng(None if seed is None else [abs(seed), seed < 0])


def fight(matchup: Matchup, theirs: Ints, boss_mr: Ints, rng: np.random.Generator) -> Endings:
    """One fight for each column of `theirs`, the foes' health, which is used up."""
    party, foes, count = matchup.party, matchup.foes, theirs.shape[1]
    ours, going = party.health.repeat(count, axis=1), np.arange(count)
    won, lost = np.zeros((2, count), np.bool_)
    ends = Endings(won, lost, np.full(count, STALEMATE, np.int32), ours.copy())
    for fought in range(STALEMATE):
        _round(matchup, fought, ours, theirs, boss_mr, rng)
        standing = np.asarray((ours > party.falls_at).any(axis=0))
        undecided = standing & (theirs > foes.falls_at).any(axis=0)
        if undecided.all():
            continue
        over, on = np.flatnonzero(~undecided), np.flatnonzero(undecided)
        ended = going[over]
        won[ended], lost[ended] = standing[over], ~standing[over]
        ends.rounds[ended], ends.health[:, ended] = fought + 1, ours[:, over]
        going = going[on]
        ours, theirs, boss_mr = (each.take(on, axis=1) for each in (ours, theirs, boss_mr))
        if not len(going):
            break
    ends.health[:, going] = ours
    return ends


def _round(
    matchup: Matchup, fought: int, ours: Ints, theirs: Ints, boss_mr: Ints, rng: np.random.Generator
) -> None:
    party, foes = matchup.party, matchup.foes
    we, they = party.stance(fought), foes.stance(fought)
    our_mr, their_mr = party.fighting_mr(ours, party.boss_mr), foes.fighting_mr(theirs, boss_mr)
    lead = party.rolled(we, ours, our_mr, rng) - foes.rolled(they, theirs, their_mr, rng)
    our_spells = their_spells = None
    if we.casters:
        lead += (our_spells := party.spells(we, ours, our_mr)).sum(axis=0)
    if they.casters:
        lead -= (their_spells := foes.spells(they, theirs, their_mr)).sum(axis=0)
    ours -= party.losses(we, ours, -lead, their_spells)
    theirs -= foes.losses(they, theirs, lead, our_spells)
