"""Making a character of the dice-pool game, by choice or at random."""

from collections.abc import Mapping

from rules.dice.rolls import Dice, pick
from rules.pool.book import Book
from rules.pool.coins import COINS
from rules.pool.values import MAX_SKILL, Hero

SKILL_POINTS = 14
BASE_GOLD = 12
_OPENINGS = "Ar Bel Cor Dun Ed Fen Gar Hal Is Jor Kes Lin Mar Nor Os Per Ros Tam Ul Wyn"
_ENDINGS = "a an da eth ia ic in is la mund na o ra ric wen win"


def attribute_pool(book: Book) -> int:
    return 7 + 2 * (book.house.emotion + book.house.magic)


def starting_copper(face: int) -> int:
    return (BASE_GOLD + face) * COINS["gold"]


def spending_fault(placed: Mapping[str, int], points: int, what: str) -> str:
    """Why these do not use up exactly so many points, or nothing if they do."""
    left = points - sum(placed.values())
    if not left:
        return ""
    mend = f"Place {left} more" if left > 0 else f"Take back {-left}"
    return f"{what} share {points} points, and these come to {points - left}. {mend}."


def random_name(dice: Dice) -> str:
    return pick(_OPENINGS.split(), dice) + pick(_ENDINGS.split(), dice)


def random_hero(dice: Dice, book: Book, gold_face: int, name: str = "") -> Hero:
    attributes = dict.fromkeys(book.attributes, 1)
    while sum(attributes.values()) < attribute_pool(book):
        attributes[pick(book.attributes, dice)] += 1
    skills: dict[str, int] = {}
    left, untried = SKILL_POINTS, list(book.skills.names)
    while left and untried:
        skill = pick(untried, dice) if len(untried) > 1 else untried[0]
        untried.remove(skill)
        # Everyone has mastered something.
        skills[skill] = min(dice.roll(MAX_SKILL) if skills else MAX_SKILL, left)
        left -= skills[skill]
    return Hero(
        name=name or random_name(dice),
        attributes=attributes,
        skills=skills,
        skill_points=left,
        copper=starting_copper(gold_face),
    )
