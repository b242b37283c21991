"""What an editor asks for, to write a cue in the dice-pool game."""

from rules.adventures.recipes import FIGHT_BRANCHES, ROLL_BRANCHES, Blank, Recipe, with_shared
from rules.pool.book import Book
from rules.pool.npc_lines import EXAMPLE
from rules.pool.skill_tests import Difficulty


def recipes(book: Book) -> list[Recipe]:
    difficulties = [each.lower() for each in Difficulty]
    test = [
        Blank("Skill or attribute", "Stealth", (*book.attributes, *book.skills.names)),
        Blank("Difficulty, if not average", choices=difficulties, closed=True, optional=True),
    ]
    steps = Blank("Steps of health", "1")
    own = [
        Recipe("test", "Ask for a test", test, ROLL_BRANCHES),
        Recipe("harm", "Harm", [steps]),
        Recipe("heal", "Heal", [steps]),
        Recipe("fight", "Start a conflict", [Blank("Foes", EXAMPLE)], FIGHT_BRANCHES),
        Recipe(
            "loot", "Leave treasure", [Blank("Money and things", "2d6 silver, a map (average, Tracking)")]
        ),
        Recipe("lose", "Take something away", [Blank("Money or things", "rope")]),
        Recipe("xp", "Give skill points", [Blank("Points for each", "1")]),
    ]
    return with_shared(own, "5 silver", ())
