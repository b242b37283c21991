"""What an editor asks for, to write each kind of cue. Each game's `cue_recipes` adds its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.adventures.cues import WORDS


@dataclass(frozen=True, slots=True)
class Blank:
    """One part of what follows a cue's word.

    It offers its `choices`, and the campaign's names of the kind `names`: "place", "table", "page",
    "encounter", "word" or "condition". A `closed` one takes nothing else, a `link` goes in brackets,
    and a `quoted` one in quotes.
    """

    label: str
    example: str = ""
    choices: Sequence[str] = ()
    names: str = ""
    closed: bool = False
    optional: bool = False
    link: bool = False
    quoted: bool = False


@dataclass(frozen=True, slots=True)
class Recipe:
    """`branches` says when its `then` and its `else` follow, if it has them."""

    word: str
    title: str
    blanks: Sequence[Blank]
    branches: Sequence[str] = ()


ROLL_BRANCHES = ("For those who succeed", "For those who fail")
FIGHT_BRANCHES = ("If they win", "If they run away")
_SHARED = (
    Recipe("roll", "Roll dice", [Blank("Dice", "2d6+3")]),
    Recipe("time", "Pass time", [Blank("How long", "10 minutes", ("10 minutes", "1 hour", "1 day"))]),
    Recipe("table", "Roll on a table", [Blank("Table", names="table", link=True)]),
    Recipe("reveal", "Show a page or a map", [Blank("Page or map", names="page", link=True)]),
    Recipe("set", "Remember a word", [Blank("Word", "lever", names="word")]),
    Recipe("unset", "Forget a word", [Blank("Word", "lever", names="word")]),
    Recipe("go", "Move the party", [Blank("Place", names="place", link=True)]),
    Recipe("say", "Read something out", [Blank("Words", "The door swings shut.", quoted=True)]),
    Recipe("end", "End the adventure", [Blank("With the word", "escaped")]),
)


def with_shared(own: Sequence[Recipe], money: str, conditions: Sequence[str]) -> list[Recipe]:
    """In the order of `WORDS`. `money` is a sum as the game writes it."""
    paying = Recipe("pay", "Ask for a toll", [Blank("How much", money)], ("If they pay", "If they do not"))
    condition = Blank("Condition", "has rope", ("gold 5", *conditions), "condition")
    asking = Recipe("if", "Only if…", [condition], ("If it holds", "If it does not"))
    asked = next(each for each in own if each.branches == ROLL_BRANCHES).blanks[0].choices
    roll = Blank("Another roll than the usual, or never", "never", ("never", *asked), optional=True)
    searching = Recipe("search", "When they search", [roll], ("If they succeed", "If they fail"))
    return sorted((*own, *_SHARED, paying, asking, searching), key=lambda recipe: WORDS.index(recipe.word))
