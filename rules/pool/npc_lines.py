"""NPCs from a line of text, such as `3 Bandit, Body 3, Spear 2, simple gear`."""

import re
from dataclasses import dataclass

from rules import pool
from rules.counts import (
    Count,
    count_range,
    is_count_after,
    only_count,
    take_count,
    take_count_after,
    without_bullets,
)
from rules.dice.rolls import quoted
from rules.errors import RuleError
from rules.foe_names import QUOTE_IT, QUOTED, check_one_kind, stray_number, two_kinds
from rules.plurals import singular
from rules.typography import narrow

EXAMPLE = "2 Bandit, Body 3, Spear 2, simple gear"
USUAL_SCORE = 2
MOST_AT_ONCE = 100
LONGEST_NAME = 70
GRADES = {f"{grade.name.lower()} gear": grade for grade in pool.Grade}

_COMMA = re.compile(r',(?![^"“”]*["”](?:[^"“”]*["“][^"“”]*["”])*[^"“”]*$)')
_AND = re.compile(r"(?:[+&]| (?:and|plus) )(?![^(]*\))", re.IGNORECASE)
_SCORE_IN_NAME = re.compile(rf"\b(?:{'|'.join(pool.ATTRIBUTES)}) ?\d+$", re.IGNORECASE)


@dataclass(frozen=True)
class Npcs:
    """So many of one kind. `count` is a number, or the dice that give one."""

    count: Count
    hero: pool.Hero


def read_lines(text: str, book: pool.Book) -> list[Npcs]:
    """Each kind, with its skills in the order typed. Lines end at a semicolon too."""
    lines = re.split(r"[;\n]", without_bullets(narrow(text)))
    kinds = [_line(line, book) for line in lines if line.strip()]
    most = sum(count_range(kind.count)[1] for kind in kinds)
    if not 1 <= most <= MOST_AT_ONCE:
        rolled = any(not isinstance(kind.count, int) for kind in kinds)
        could = f"Those dice could make {most:,}. " * rolled
        raise RuleError(f"{could}Add from 1 to {MOST_AT_ONCE} at a time, like this: {EXAMPLE}.")
    return kinds


def _counted(head: str) -> tuple[Count, str]:
    first, name = take_count(head)
    last, name = take_count_after(name)
    count = only_count([first, last], head)
    if inside := QUOTED.fullmatch(name):
        name = inside[1].strip()
    else:
        _check_name(name, count, head)
        name = name if count in (None, 1) else singular(name)
        name = name if count is None else name[:1].title() + name[1:]
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise RuleError(f"Begin with a name of up to {LONGEST_NAME} letters, like this: {EXAMPLE}.")
    if count is not None and count_range(count)[1] < 1:
        raise RuleError(f"{quoted(head)} adds nobody.")
    return 1 if count is None else count, name


def _check_name(name: str, count: Count | None, head: str) -> None:
    if _AND.search(name):
        raise two_kinds(head)
    if stray := stray_number(name, count is None and not _SCORE_IN_NAME.search(name)):
        raise RuleError(
            f"In {quoted(head)}, {quoted(stray)} could be a score or how many there are. "
            f"Put how many first, and a comma before each score. {QUOTE_IT}"
        )
    check_one_kind(name, count, head)


def _line(line: str, book: pool.Book) -> Npcs:
    head, *parts = (" ".join(part.split()) for part in _COMMA.split(line))
    count, name = _counted(" ".join([head, *filter(is_count_after, parts)]))
    parts = [part for part in parts if not is_count_after(part)]
    grade = max((GRADES[part.lower()] for part in parts if part.lower() in GRADES), default=None)
    scores: dict[str, int] = {}
    for what, score in (_score(part, book) for part in parts if part and part.lower() not in GRADES):
        if scores.setdefault(what, score) != score:
            raise RuleError(f"{name} is given {what} twice. Put each kind on a line of its own.")
    attributes = {each: scores.pop(each, USUAL_SCORE) for each in book.attributes}
    if grade and not scores:
        raise RuleError(f"Gear serves a skill, so give {name} one.")
    gear = (pool.Gear(f"{grade.label} gear", grade, tuple(scores)),) if grade else ()
    return Npcs(count, pool.Hero(name=name, attributes=attributes, skills=scores, gear=gear))


def _score(part: str, book: pool.Book) -> tuple[str, int]:
    found = re.fullmatch(r"(\D{1,80}?) ?([0-9]{1,3})", part)
    if not (found and part.isprintable()):
        raise RuleError(f"{quoted(part)} is not a score. Type it like Body 3, Spear 2 or simple gear.")
    name, amount = found[1].capitalize(), int(found[2])
    if name in pool.ATTRIBUTES and name not in book.attributes:
        raise RuleError(f"{name} is not in play in this campaign.")
    most = pool.MAX_ATTRIBUTE
    if name not in book.attributes:
        name, most = book.skill(found[1]).name, pool.MAX_SKILL
    if not 1 <= amount <= most:
        raise RuleError(f"{name} goes from 1 to {most}.")
    return name, amount
