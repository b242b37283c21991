"""Foes, traps and treasure that are fitted to one party in the dice-pool game, by exact odds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from statistics import fmean

from rules.adventures.stocking import words
from rules.adventures.stocking.stores import Band, Chances, Danger, Haul, Hazard, Stores, nearest
from rules.explain import Number
from rules.pool import odds
from rules.pool.book import Book
from rules.pool.cues import read_foes
from rules.pool.exchanges import exchange_chance
from rules.pool.npc_lines import GRADES
from rules.pool.skill_tests import DicePool, Difficulty
from rules.pool.values import MAX_ATTRIBUTE, MAX_SKILL, Gear, Health, Hero

# Of winning an exchange, unhurt.
CHANCES = {
    Danger.EASY: Chances(0.80, 0.65),
    Danger.FAIR: Chances(0.65, 0.50),
    Danger.HARD: Chances(0.50, 0.40),
    Danger.DEADLY: Chances(0.40, 0.30),
}
MOST_STOCKED = 12
USUAL_PARTY = "three new characters who can fight a little"
USUAL_HEROES = tuple(
    Hero(
        name=skill,
        attributes={"Body": body, "Intellect": 5 - body, "Social": 2},
        skills={skill: 2},
        gear=(Gear(skill, skills=(skill,)),),
    )
    for skill, body in (("Spear", 3), ("Bows", 3), ("Staff", 2))
)

# The chance of getting past a trap, the steps of health that it takes, and how rich hauls are.
_STAKES = {
    Danger.EASY: (0.85, 1, 0.75),
    Danger.FAIR: (0.7, 1, 1.0),
    Danger.HARD: (0.55, 1, 1.5),
    Danger.DEADLY: (0.4, 2, 2.0),
}
_TESTS = {Hazard.DODGE: "Body", Hazard.NOTICE: "Intellect", Hazard.ENDURE: "Body"}
# Each kind, its leader and its skill.
KINDS = (
    ("Tomb Robber", "Robber Chief", "Knife Fighting"),
    ("Deserter", "Sergeant", "Spear"),
    ("Cultist", "Hooded Priest", "Staff"),
    ("Smuggler", "Bosun", "Sword and Dagger"),
    ("Cave Dweller", "Hulking Elder", "Wrestling"),
    ("Restless Guard", "Dead Captain", "Sword and Shield"),
)
_FINDS = (("a fine spear", "Spear"), ("a yew bow", "Bows"), ("a grey cloak", "Stealth"))
# Foes whom the party beats less often than this are never wanted.
_HOPELESS = 0.08


@dataclass(frozen=True, slots=True)
class Rung:
    """One strength of foe, and the party's chance against it."""

    dice: int
    gear: str
    chance: float = 0

    def written(self, count: int, name: str, skill: str, book: Book) -> str:
        level = min(max(self.dice // 2, self.dice - MAX_ATTRIBUTE), MAX_SKILL)
        scores = [f"{book.usual_attribute(skill if level else '')} {self.dice - level}"]
        scores += [f"{skill} {level}", self.gear] * bool(level)
        return ", ".join(filter(None, [f"{count} {name}{'s' * (count > 1)}", *scores]))


def stores_for(party: Sequence[Hero], book: Book, danger: Danger, seed: int) -> Stores:
    """With nobody in `party`, they are for the usual one. Wounds are left out, since they will heal."""
    heroes = [replace(each, health=Health.HEALTHY) for each in party or USUAL_HEROES]
    chance, chances, rungs = Random(f"fit {seed}"), CHANCES[danger], list(rungs_for(heroes, book))
    passing, steps, riches = _STAKES[danger]
    # Exchanges are one against one, so the foes are about as many as the party.
    followers = min(max(len(heroes) - 1, 1), MOST_STOCKED - 1)

    def band(kind: tuple[str, str, str], wanted: float, lead: float) -> Band:
        return chance.choice(nearest(list(_bands(kind, followers, rungs, lead, book)), wanted)[:3])

    guards, _, skill = chance.choice(KINDS)
    weak = min(rungs, key=lambda rung: abs(rung.chance - chances.band - 0.1))
    middling = min(rungs, key=lambda rung: abs(rung.chance - 0.5))
    return Stores(
        bands=nearest([band(kind, chances.band, 0) for kind in KINDS], chances.band),
        boss=band((guards, chance.choice(words.TITLES), skill), chances.boss, 0.1),
        wanderers=[weak.written(followers, name, skill, book) for name, _, skill in KINDS],
        traps={
            hazard: f"test {attribute} {_difficulty(heroes, attribute, passing, book)} else harm {steps}"
            for hazard, attribute in _TESTS.items()
        },
        hauls=_hauls(len(heroes) * middling.dice * riches),
        comfort="heal 1",
    )


def rungs_for(heroes: Sequence[Hero], book: Book) -> Iterator[Rung]:
    for dice in range(1, MAX_ATTRIBUTE + MAX_SKILL + 1):
        for gear in ("", *GRADES) if dice > 1 else ("",):
            foes = read_foes(Rung(dice, gear).written(1, "Foe", "Spear", book), book)
            rung = Rung(dice, gear, exchange_chance(heroes, foes, book))
            yield rung
            if rung.chance < _HOPELESS and not gear and dice > 2:
                return


def _bands(
    kind: tuple[str, str, str], count: int, rungs: Sequence[Rung], lead: float, book: Book
) -> Iterator[Band]:
    """Every leader who is the better by `lead` or more, but not by far, with `count` followers."""
    name, leader, skill = kind
    pairs = [(a, b) for a, b in product(rungs, rungs) if lead <= b.chance - a.chance <= lead + 0.25]
    for first, rest in pairs or zip(rungs, rungs, strict=True):
        yield Band(
            f"{first.written(1, leader, skill, book)} and {rest.written(count, name, skill, book)}",
            f"{'the ' + leader if lead else 'a ' + leader.lower()} and "
            + (f"{count} {name.lower()}s" if count > 1 else f"a {name.lower()}"),
            (first.chance + count * rest.chance) / (count + 1),
        )


def _difficulty(heroes: Sequence[Hero], attribute: str, wanted: float, book: Book) -> str:
    hands = [DicePool(Number.of(attribute, each.attribute(attribute))) for each in heroes]

    def miss(difficulty: Difficulty) -> float:
        return abs(fmean(odds.chance(hand, difficulty, book.house.very_hard) for hand in hands) - wanted)

    # Nobody fails the two easiest.
    return min(list(Difficulty)[2:], key=miss).lower()


def _hauls(scale: float) -> dict[Haul, list[str]]:
    """`scale` is about what a cache holds, in gold."""

    def coins(dice: int, amount: float, coin: str) -> str:
        times = round(amount / (3.5 * dice))
        return f"{dice}d6{f'x{times}' * (times > 1)} {coin}"

    return {
        Haul.POCKETS: [coins(dice, scale * 2, "silver") for dice in (1, 2, 3)],
        Haul.CACHE: [
            *(coins(dice, scale, "gold") for dice in (1, 2)),
            *(f"{coins(2, scale * 5, 'silver')}, {each}" for each in words.VALUABLES),
        ],
        Haul.HOARD: [f"{coins(3, scale * 3, 'gold')}, {name} (superior, {skill})" for name, skill in _FINDS],
    }
