"""Monsters, traps and treasure that are fitted to one party in Tunnels & Trolls."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random
from statistics import fmean

from rules.adventures.cue_values import MOST_DICE
from rules.adventures.cues import find_cues
from rules.adventures.stocking import words
from rules.adventures.stocking.stores import NEAR, Band, Chances, Danger, Haul, Hazard, Stores, nearest
from rules.dice.rolls import SeededDice
from rules.errors import RuleError
from rules.names import listed
from rules.tnt import cues
from rules.tnt.beings import work_out
from rules.tnt.book import Book, standard_book
from rules.tnt.forecast import Entrant, match
from rules.tnt.forecast.last_foe import last_foe_mr
from rules.tnt.monsters import Monster
from rules.tnt.random_heroes import random_hero
from rules.tnt.values import Creature, Hero

# A sure fight is also kept to this share of the party's match. One at the very edge lasts dozens of rounds.
_SURE, _SURE_SHARE = 0.99, 0.85
# Of winning in plain melee, unhurt.
CHANCES = {
    Danger.EASY: Chances(_SURE, 0.85),
    Danger.FAIR: Chances(0.90, 0.70),
    Danger.HARD: Chances(0.75, 0.50),
    Danger.DEADLY: Chances(0.55, 0.30),
}
USUAL_PARTY = "a first-level warrior, ranger, cleric and wizard"

# A trap's target before the party's adds, the share of a delver's CON that it takes, and how rich hauls are.
_STAKES = {
    Danger.EASY: (5, 0.15, 0.75),
    Danger.FAIR: (6, 0.25, 1.0),
    Danger.HARD: (7, 0.4, 1.5),
    Danger.DEADLY: (8, 0.6, 2.0),
}
_SAVES = {Hazard.DODGE: "DEX", Hazard.NOTICE: "LUC", Hazard.ENDURE: "CON"}
_SUPPLIES = ("1d3 torches", "Rope", "Dagger", "Day's Provisions")
_BANDS, _TRIES = 6, 12
# A party this small is quick to forecast, and has the steepest odds.
_FEW, _TRIES_FOR_FEW = 2, 40
MOST_IN_A_BAND = 10
# Wanderers come on top of the rooms, so they have only this share of the MR that would match the party.
_WANDERING = 0.65
_PLURALS = (("man$", "men"), ("(?<=l)f$", "ves"), ("(?<=[^aeiou])y$", "ies"), ("(s|x|ch|sh)$", r"\1es"))
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")


@cache
def usual_party() -> tuple[Entrant, ...]:
    dice, callings = SeededDice(1), ("Warrior", "Ranger", "Cleric", "Wizard")
    return tuple(
        Entrant(random_hero(dice, standard_book(), race="Human", character_class=each)) for each in callings
    )


def stores_for(party: Sequence[Entrant], book: Book, danger: Danger, seed: int) -> Stores:
    """With nobody in `party`, they are for the usual one. Wounds are left out, since they will heal."""
    party = [replace(each, being=unhurt(each.being)) for each in party or usual_party()]
    fitter, chances = Fitter(party, book, seed), CHANCES[danger]
    tries = _TRIES if len(party) > _FEW else _TRIES_FOR_FEW
    bands = _fitted(islice(fitter.bands(chances.band), tries), chances.band, _BANDS)
    boss = _fitted(islice(fitter.bosses(chances.boss), tries), chances.boss, 1)[0]
    return stores_with(fitter, danger, bands, boss)


def stores_with(fitter: "Fitter", danger: Danger, bands: Sequence[Band], boss: Band) -> Stores:
    target, share, riches = _STAKES[danger]
    views = [work_out(each.being, fitter.book) for each in fitter.party]
    health = fmean(view.health.value for view in views)

    def trap(attribute: str) -> str:
        adds = round(fmean(view.save_adds(attribute).value for view in views))
        return f"save {attribute} {min(max(target + adds, 1), 9_999)} else harm {_dice_for(health * share)}"

    return Stores(
        bands=bands,
        boss=boss,
        wanderers=fitter.wanderers(),
        traps={hazard: trap(attribute) for hazard, attribute in _SAVES.items()},
        hauls=_hauls(fitter.even * riches, fitter.book),
        comfort=f"heal {_dice_for(health * 0.4)}",
    )


def unhurt(being: Hero | Creature) -> Hero | Creature:
    if isinstance(being, Hero):
        return replace(being, lost={}, earlier={}, excused={})
    return replace(being, damage=0, earlier={}, excused={})


def _fitted(tries: Iterator[Band], chance: float, wanted: int) -> list[Band]:
    """One point of MR can halve the chance, so some bands cannot be fitted and others are tried."""
    tried: dict[str, Band] = {}
    for band in tries:
        tried[band.foes] = band
        if sum(abs(each.chance - chance) <= NEAR for each in tried.values()) >= wanted:
            break
    return nearest(list(tried.values()), chance)


class Fitter:
    """A band is monsters just as the bestiary has them, and a leader whose MR makes up the rest."""

    def __init__(self, party: Sequence[Entrant], book: Book, seed: int) -> None:
        self.party, self.book, self.chance = party, book, Random(f"fit {seed}")
        alone = match(party, [Entrant(Creature("Foe", 1))], book)
        # The MR of one monster that is their match.
        self.even = last_foe_mr(alone, 0.5, 4 * max(alone.rating.value, 10), seed)[0]
        self.monsters = [each for each in book.monsters if each not in book.monsters.archived]

    def bands(self, chance: float) -> Iterator[Band]:
        total = round(self.even * _SURE_SHARE) if chance >= _SURE else self.even
        while True:
            kinds: Sequence[Monster | None] = self.kinds(total)
            for monster in kinds or [None]:
                yield self._band([], monster, total, chance)

    def bosses(self, chance: float) -> Iterator[Band]:
        listed = [it for it in self.monsters if it.con_mr and 0.4 <= it.mr / self.even <= 0.75]
        title = self.chance.choice(words.TITLES)
        named = [f for it in self.chance.sample(listed, len(listed)) if (f := self.named(1, it))][:3]
        while True:
            mr = max(round(self.even * self.chance.uniform(0.4, 0.65)), 1)
            boss = named.pop() if named else (f"{title} {mr}/{mr}", f"the {title}")
            left = self.even - cues.read_foes(boss[0], self.book)[0].creature.mr
            yield self._band([boss], next(iter(self.kinds(left)), None), left, chance)

    def wanderers(self) -> list[str]:
        total = max(round(self.even * _WANDERING), 1)
        named = (self.named(min(total // it.mr, MOST_IN_A_BAND), it) for it in self.kinds(total)[:4])
        return [each[0] for each in named if each] or [f"Prowler {total}"]

    def kinds(self, total: int) -> list[Monster]:
        """In a random order, those of which a few come to `total`, or else the largest that are too small."""
        small = [it for it in self.monsters if not it.con_mr and it.mr <= total * 0.6]
        small.sort(key=lambda it: -it.mr)
        suited = [it for at, it in enumerate(small) if at < 4 or it.mr * MOST_IN_A_BAND >= total]
        usable = (it for it in self.chance.sample(suited, len(suited)) if self.named(1, it))
        return list(islice(usable, _TRIES))

    def _band(self, first: list[tuple[str, str]], kind: Monster | None, total: int, chance: float) -> Band:
        count = round(total / kind.mr - self.chance.uniform(1.2, 2)) if kind else 0
        count = min(max(count, 1), MOST_IN_A_BAND)
        fixed = [*first, named] if kind and (named := self.named(count, kind)) else first
        kinds = [each for written, _ in fixed for each in cues.read_foes(written, self.book)]
        foes = [each.creature for each in kinds for _ in range(each.range[1])]
        most = total - sum(each.mr for each in foes) if chance >= _SURE else total + self.even // 2
        armour = self.chance.randrange(4) if len(self.party) <= _FEW else 0
        matchup = match(self.party, [*map(Entrant, [*foes, Creature("Leader", 1, armour=armour)])], self.book)
        mr, wins = last_foe_mr(matchup, chance, most, self.chance.getrandbits(32))
        leader = self.leader(kind, mr)
        rated = f"{leader} {mr}" + f" (armour {armour})" * bool(armour)
        written, seen = zip(*fixed, (rated, one(leader.lower())), strict=True)
        return Band(" and ".join(written), listed(seen), wins)

    def leader(self, kind: Monster | None, mr: int) -> str:
        """One with its own MR has no tags, so the undead and the like are led by someone living."""
        if kind and "undead" in kind.tags:
            return self.chance.choice(("Necromancer", "Grave Robber", "Bone Caller"))
        if kind and "supernatural" in kind.tags:
            return "Summoner"
        mark = "Young" if kind and mr < kind.mr else self.chance.choice(words.MARKS)
        if kind and _PLAIN_NAME.fullmatch(kind.name) and len(kind.name) < 40:
            name = f"{mark} {kind.name}"
            if self._reads_as(f"{name} {mr}", 1, Creature(name, mr)):
                return name
        return f"{mark} Prowler"

    def named(self, count: int, monster: Monster) -> tuple[str, str] | None:
        """As a cue has them and as players see them. None if no cue can name them."""
        name = monster.name if count == 1 else _plural(monster.name)
        seen = f"{count} {name.lower()}" if count > 1 else one(name.lower())
        if not _PLAIN_NAME.fullmatch(name):
            seen = "something large" if count == 1 else f"{count} strange shapes"
        elif monster.con_mr:
            seen = f"the dreaded {name}"
        ways = (f"{count} {name}" if count > 1 else name, f'{count} "{monster.name}"')
        return next(((it, seen) for it in ways if self._reads_as(it, count, monster.creature)), None)

    def _reads_as(self, written: str, count: int, creature: Creature) -> bool:
        found = find_cues(f"{{fight {written}}}")
        if "|" not in written and [step.what for cue in found for step in cue.steps] == [written]:
            with suppress(RuleError):
                kinds = cues.read_foes(f"{written} and Prowler 1", self.book)
                return [(it.count, it.creature) for it in kinds[:-1]] == [(count, creature)]
        return False


def _plural(name: str) -> str:
    return next((re.sub(end, to, name) for end, to in _PLURALS if re.search(end, name)), f"{name}s")


def one(name: str) -> str:
    return f"{'an' if re.match('[aeiu]|o(?!ne)', name) else 'a'} {name}"


def _dice_for(points: float) -> str:
    return "1d3" if points < 2.5 else f"{min(max(round(points / 3.5), 1), MOST_DICE)}d6"


def _hauls(scale: float, book: Book) -> dict[Haul, list[str]]:
    """`scale` is about what a cache holds, in GP."""

    def coins(dice: int, share: float) -> str:
        times = _round(scale * share / (3.5 * dice))
        return f"{dice}d6{f'x{times}' * (times > 1)} GP"

    supplies = []
    for each in _SUPPLIES:
        with suppress(RuleError):
            cues.read_loot(each, book)
            supplies.append(each)
    return {
        Haul.POCKETS: [coins(2, 0.2), coins(3, 0.3), *(f"{coins(1, 0.1)}, {each}" for each in supplies)],
        Haul.CACHE: [
            *(coins(dice, 1) for dice in (2, 3, 4)),
            *(f"{coins(2, 0.5)}, {each} worth {_round(scale / 2)} GP" for each in words.VALUABLES[:5]),
        ],
        Haul.HOARD: [f"{coins(4, 2)}, {each} worth {_round(scale)} GP" for each in words.VALUABLES[5:]],
    }


def _round(amount: float) -> int:
    return max(round(amount) if amount < 15 else int(round(amount, -1)), 1)
