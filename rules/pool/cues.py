"""What cues mean in the dice-pool game."""

import re
from dataclasses import dataclass

from rules.adventures.conditions import Clause
from rules.adventures.cue_values import Dialect, Goods, Quantity, Thing, read_goods, read_quantity
from rules.counts import count_at, count_range
from rules.errors import RuleError
from rules.names import checked_name, find_name
from rules.plurals import singular
from rules.pool.book import Book
from rules.pool.coins import parse_coins
from rules.pool.npc_lines import Npcs, read_lines
from rules.pool.skill_tests import Difficulty
from rules.pool.values import ATTRIBUTES, Gear, Grade, Health

MOST_POINTS = 5
MOST_PIECES = 20
_DIFFICULTIES = "|".join(each.replace(" ", "[ -]") for each in Difficulty)
_TEST = re.compile(rf"(?P<of>.*?),?(?:(?:^| )(?P<difficulty>{_DIFFICULTIES}))?", re.IGNORECASE)
_GRADED = re.compile(
    r"(?P<name>.+?) ?\((?P<grade>simple|average|superior)(?:,|:| for)? ?(?P<skills>.*)\)", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class TestCue:
    attribute: str
    skill: str
    difficulty: Difficulty


def read_test(what: str, book: Book) -> TestCue:
    """A skill, an attribute or both, then the difficulty. Left out, it is average."""
    found = _TEST.fullmatch(what)
    first, _, rest = (found["of"] if found else "").replace("+", " ").strip().partition(" ")
    if not (found and first) or re.search(r"\d|\b(?:difficult|impossible)$", found["of"], re.IGNORECASE):
        raise RuleError(f"Write it like {{test Stealth hard}}. It can be {', '.join(Difficulty).lower()}.")
    attribute = "" if found["of"] in book.skills else find_name(first, ATTRIBUTES)
    if attribute and attribute not in book.attributes:
        raise RuleError(f"{attribute} is not in play in this campaign.")
    typed = rest.strip() if attribute else found["of"]
    skill = book.skill(checked_name(typed)).name if typed else ""
    difficulty = Difficulty(find_name(found["difficulty"] or "Average", Difficulty) or "")
    return TestCue(attribute or book.usual_attribute(skill), skill[:1].upper() + skill[1:], difficulty)


def read_steps_of_health(what: str, book: Book) -> Quantity:
    try:
        return read_quantity(re.sub(r"(?i) (?:step|level)s?$", "", what) or "1", len(Health) - 1, "1")
    except RuleError:
        raise RuleError(
            f"In this game harm and healing count steps of health, and there are only {len(Health) - 1}."
            " Write a number such as 1, or dice that cannot roll more, such as 1d3."
        ) from None


def read_points(what: str, book: Book) -> Quantity:
    try:
        return read_quantity(what, MOST_POINTS, "1")
    except RuleError:
        raise RuleError(f"In this game xp gives skill points, from 1 to {MOST_POINTS}.") from None


def read_foes(what: str, book: Book) -> list[Npcs]:
    """A semicolon ends the step, so "and" and a number begin the next kind."""
    return read_lines(re.sub(r",? and ", lambda at: "\n" if count_at(what, at.end()) else at[0], what), book)


def read_loot(what: str, book: Book) -> Goods:
    goods = read_goods(what, parse_coins)
    for thing in goods.things:
        gear_of(thing, book)
        if thing.count is not None and count_range(thing.count)[1] > MOST_PIECES:
            raise RuleError(f"Gear comes up to {MOST_PIECES} pieces at a time.")
    return goods


def gear_of(thing: Thing, book: Book) -> Gear:
    """Such as `an old map (average, Tracking)`. With no brackets it is simple, and serves no skill."""
    graded = _GRADED.fullmatch(thing.name)
    name = checked_name(graded["name"] if graded else thing.name)
    name = name if thing.count in (None, 1) else singular(name)
    typed = filter(None, map(str.strip, graded["skills"].split(","))) if graded else ()
    skills = tuple(book.skill(checked_name(each)).name for each in typed)
    return Gear(
        name[:1].upper() + name[1:], Grade[graded["grade"].upper()] if graded else Grade.SIMPLE, skills
    )


def _no_save(what: str, book: Book) -> None:
    raise RuleError("This game has tests, not saves. Write it like {test Stealth hard}.")


def _check_clause(clause: Clause, book: Book) -> None:
    raise RuleError(f"Nobody in this game has a {clause.about}.")


DIALECT = Dialect(
    {
        "test": read_test,
        "save": _no_save,
        "harm": read_steps_of_health,
        "heal": read_steps_of_health,
        "xp": read_points,
        "fight": read_foes,
        "loot": read_loot,
    },
    _check_clause,
    parse_coins,
    "test",
    "Intellect",
)
