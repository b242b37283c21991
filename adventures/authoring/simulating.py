"""The slow part of the odds, which only a job calls."""

from dataclasses import asdict
from typing import Any

from adventures.adventuring import adventuring
from adventures.authoring.lineups import members
from adventures.loading import load
from adventures.models import Adventure, KeptOdds
from adventures.trials import trial_of
from campaign.access import Seat
from plumbing.models import Job
from rules.adventures.odds import RUNS, odds_of
from rules.dice.rolls import SeededDice
from rules.errors import RuleError

# So many new characters are rolled in all, and the runs take turns among them.
ROLLED = 1_000
# Always the same, so that the figures move only when something has changed.
_SEED = 1


def figures_of(seat: Seat, row: Adventure, kept: KeptOdds, job: Job) -> dict[str, Any]:
    who, dice, roll = members(seat, kept), SeededDice(_SEED), adventuring(seat).newcomers.hero
    if not (who or kept.rolled):
        raise RuleError("Those characters have died or left. Choose who goes.")
    parties = ROLLED // len(kept.rolled) if kept.rolled else 0
    newcomers = [[roll(seat, dice, each) for each in kept.rolled] for _ in range(parties or 1)]
    trial = trial_of(seat, who, load(row), newcomers)
    odds = odds_of(trial, RUNS, _SEED, progress=lambda done: job.report(round(100 * done)))
    names = [*map(str, who), *(f"New {calling or 'character'}" for calling in kept.rolled)]
    # A database need not keep the order of an object's keys.
    figures = {name: list(it.items()) if isinstance(it, dict) else it for name, it in asdict(odds).items()}
    alive = [(name, share) for name, (_, share) in zip(names, odds.got_out, strict=True)]
    return figures | {"got_out": alive, "parties": parties}
