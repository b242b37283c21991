"""What a character brings to a test, and the words for it."""

from dataclasses import dataclass

from campaign.templatetags.ui import percent
from characters.pool.loaded import LoadedPoolCharacter
from rules import Line, Number, pool
from rules.pool import odds
from rules.pool.skill_tests import DicePool, Difficulty

NO_GEAR = "none"


@dataclass(frozen=True)
class Approach:
    """`gear` is an item's id or `NO_GEAR`. Left empty, the best that fits the skill is used."""

    attribute: str
    skill: str = ""
    gear: str = ""

    def __str__(self) -> str:
        return f"{self.attribute} + {self.skill}" if self.skill else self.attribute


def hand_of(loaded: LoadedPoolCharacter, approach: Approach) -> DicePool:
    hero, health = loaded.hero, loaded.health
    skill = loaded.book.skill(approach.skill).name if approach.skill else ""
    dice = Number.of(approach.attribute, hero.attribute(approach.attribute))
    if skill:
        dice = dice.plus(Line(f"{skill} ({pool.RANKS[hero.skill(skill)]})", hero.skill(skill)))
    extra = Number.of(health.label, health.modifier) if health.modifier else Number()
    gear = _chosen_gear(loaded, approach) if approach.gear else hero.best_gear(skill)
    return DicePool(dice, gear.name, int(gear.grade), extra) if gear else DicePool(dice, extra=extra)


def unfit_gear(loaded: LoadedPoolCharacter, approach: Approach) -> str:
    """Why the chosen gear does not help. Empty if it does, or if none was chosen."""
    gear = _chosen_gear(loaded, approach)
    if gear is None or (approach.skill and loaded.book.skill(approach.skill).name in gear.skills):
        return ""
    return f"{gear.name} is not for {approach.skill or 'a test with no skill'}. Only the GM can allow it."


def _chosen_gear(loaded: LoadedPoolCharacter, approach: Approach) -> pool.Gear | None:
    return next((each for each in loaded.hero.gear if str(each.id) == approach.gear), None)


def dice_in_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def successes_in_words(count: int) -> str:
    return "1 success" if count == 1 else f"{count} successes"


def hand_in_words(hand: DicePool) -> str:
    parts = " + ".join(f"{line.source} {line.amount}" for line in hand.dice.lines)
    gear = [f"{hand.gear}: +{hand.raises}, placed on the nearest misses."] if hand.raises else []
    extras = [
        f"{line.source} {'gives' if line.amount > 0 else 'costs'} {successes_in_words(abs(line.amount))}."
        for line in hand.extra.lines
    ]
    return " ".join([f"{dice_in_words(hand.dice.value)}: {parts}.", *gear, *extras])


def skill_test_odds(loaded: LoadedPoolCharacter, approach: Approach, difficulty: Difficulty) -> list[str]:
    if difficulty is Difficulty.VERY_EASY:
        return ["Very Easy needs no roll."]
    hand, very_hard = hand_of(loaded, approach), loaded.book.house.very_hard
    chance = percent(float(odds.chance(hand, difficulty, very_hard)))
    needed = successes_in_words(difficulty.needs(very_hard))
    return [f"{chance} to pass: {difficulty} needs {needed}.", hand_in_words(hand.at(difficulty))]


def contest_in_words(contest: odds.Contest) -> str:
    win, tie, lose = (percent(float(each)) for each in (contest.win, contest.tie, contest.lose))
    return f"{win} to win, {tie} to tie, {lose} to lose"
