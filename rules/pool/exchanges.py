"""How a party would fare against some foes, one opposed test at a time."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from rules.counts import count_range
from rules.explain import Number
from rules.pool import odds
from rules.pool.book import Book
from rules.pool.npc_lines import Npcs
from rules.pool.skill_tests import DicePool
from rules.pool.values import Hero

_BATTLE_SPELL = "Fireball"


def exchange_chance(heroes: Sequence[Hero], foes: Sequence[Npcs], book: Book) -> float:
    """That one of the heroes beats one of the foes, of the tests between them that are not tied."""
    shares, weights = [], []
    for hero in heroes:
        for kind in foes:
            contest = odds.contest(best_hand(hero, book), best_hand(kind.hero, book))
            decided = contest.win + contest.lose
            shares.append(float(contest.win / decided) if decided else 0.5)
            weights.append(sum(count_range(kind.count)))
    return fmean(shares, weights)


def best_hand(hero: Hero, book: Book) -> DicePool:
    skill = best_skill(hero, book)
    return hand_for(hero, book.usual_attribute(skill), skill)


def best_skill(hero: Hero, book: Book) -> str:
    """The one that a conflict starts them with: a fighting one, if they have any."""
    return min(
        hero.skills, key=lambda name: (book.skill(name).group != "Combat", -hero.skill(name)), default=""
    )


def fighting_skills(hero: Hero, book: Book) -> list[str]:
    """What a hero can fight with where no GM judges, in order of choice. The last is "", for plain Body."""
    armed = [name for name in hero.skills if book.skill(name).group == "Combat"]
    spells = [name for name in hero.skills if book.skill(name).name == _BATTLE_SPELL]
    return [*sorted(armed, key=lambda name: -hero.skill(name)), *spells, ""]


def fighting_hand(hero: Hero, book: Book) -> DicePool:
    skill = fighting_skills(hero, book)[0]
    return hand_for(hero, book.usual_attribute(skill), skill)


def pairings(heroes: Sequence[int], foes: Sequence[int], wanted: Mapping[int, int]) -> list[tuple[int, int]]:
    """A round's tests, pairing the sides in turn. A hero gets the foe `wanted` unless that lets one off."""
    turns = range(max(len(heroes), len(foes)))
    ours, theirs = ([side[turn % len(side)] for turn in turns] for side in (heroes, foes))
    for turn, hero in enumerate(heroes):
        rival = wanted.get(hero, theirs[turn])
        if rival not in foes or theirs[turn] == rival:
            continue
        unclaimed = [
            at for at in turns if theirs[at] == rival and (at >= len(heroes) or wanted.get(ours[at]) != rival)
        ]
        if theirs.count(theirs[turn]) > 1:
            theirs[turn] = rival
        elif unclaimed:
            theirs[unclaimed[0]], theirs[turn] = theirs[turn], rival
    return list(zip(ours, theirs, strict=True))


def hand_for(hero: Hero, attribute: str, skill: str) -> DicePool:
    """With the best gear that fits the skill."""
    dice = Number.of("Dice", hero.attribute(attribute) + hero.skill(skill))
    gear, extra = hero.best_gear(skill), Number.of(hero.health.label, hero.health.modifier)
    return DicePool(dice, gear.name, int(gear.grade), extra) if gear else DicePool(dice, extra=extra)
