"""Stores for a run with no GM, fitted by whole fights, since one that is lost is the end."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

from rules.adventures.stocking import words
from rules.adventures.stocking.stores import Band, Danger, Deed, Stores, strongest
from rules.pool.book import Book
from rules.pool.delving import Delvers
from rules.pool.stocking import KINDS, MOST_STOCKED, Rung, rungs_for, stores_for
from rules.pool.values import Health, Hero

# The least chance of winning the fight, unhurt.
WANDERERS, BAND, BOSS = 0.995, 0.97, 0.85
# A point is a whole rank in a skill, so each kind of deed gives one in a dungeon.
_REWARDS = {
    Deed.FIGHT: "if not blooded then xp 1; set blooded",
    Deed.TRAP: "if not wary then xp 1; set wary",
    Deed.BOSS: "xp 1",
}
_FIGHTS = 300


def narrated_stores(party: Sequence[Hero], book: Book, seed: int) -> Stores:
    heroes = [replace(each, health=Health.HEALTHY) for each in party]
    chance, delvers = Random(f"fit {seed}"), Delvers([heroes], book)
    rungs, count = sorted(rungs_for(heroes, book), key=lambda it: -it.chance), min(len(heroes), MOST_STOCKED)
    delvers.draws.seed(str(seed))

    @cache
    def wins(foes: str) -> float:
        fight, won = delvers.fight(foes), 0
        for _ in range(_FIGHTS):
            delvers.set_out(delvers.rosters[0])
            won += fight() and delvers.settle()
        return won / _FIGHTS

    def fitted(least: float, number: int, beside: str = "") -> Rung:
        return strongest(rungs, lambda it: wins(it.written(number, "Foe", "Spear", book) + beside) >= least)

    weak, usual = fitted(WANDERERS, count), fitted(BAND, count)
    odds, title = wins(usual.written(count, "Foe", "Spear", book)), chance.choice(words.TITLES)
    guard, _, skill = chance.choice(KINDS)
    guards = f" and {usual.written(count - 1, guard, skill, book)}" * (count > 1)
    boss = fitted(BOSS, 1, guards).written(1, title, skill, book) + guards
    return replace(
        stores_for(heroes, book, Danger.EASY, seed),
        bands=[
            Band(usual.written(count, name, arms, book), _seen(count, name), odds) for name, _, arms in KINDS
        ],
        boss=Band(boss, f"the {title}" + f" and {_seen(count - 1, guard)}" * (count > 1), wins(boss)),
        wanderers=[weak.written(count, name, arms, book) for name, _, arms in KINDS],
        rewards=_REWARDS,
    )


def _seen(count: int, name: str) -> str:
    return f"{count} {name.lower()}s" if count > 1 else f"a {name.lower()}"
