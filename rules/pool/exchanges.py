"""How a party would fare against some foes, one opposed test at a time."""

from collections.abc import Sequence
from statistics import fmean

from rules.counts import count_range
from rules.explain import Number
from rules.pool import odds
from rules.pool.book import Book
from rules.pool.npc_lines import Npcs
from rules.pool.skill_tests import DicePool
from rules.pool.values import Hero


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
    """With the skill that a conflict starts them with: a fighting one, if they have any."""
    skill = min(
        hero.skills,
        key=lambda name: (book.skill(name).group != "Combat", -hero.skill(name), name),
        default="",
    )
    return hand_for(hero, book.usual_attribute(skill), skill)


def hand_for(hero: Hero, attribute: str, skill: str) -> DicePool:
    """With the best gear that fits the skill."""
    dice = Number.of("Dice", hero.attribute(attribute) + hero.skill(skill))
    gear, extra = hero.best_gear(skill), Number.of(hero.health.label, hero.health.modifier)
    return DicePool(dice, gear.name, int(gear.grade), extra) if gear else DicePool(dice, extra=extra)
