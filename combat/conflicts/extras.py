"""NPCs from a line of text, such as `3 Bandit, Body 3, Spear 2, simple gear`."""

import re

from campaign.refusal import Refusal
from rules import pool
from rules.dice import quoted

EXAMPLE = "2 Bandit, Body 3, Spear 2, simple gear"
USUAL_SCORE = 2
MOST_AT_ONCE = 12
LONGEST_NAME = 70
GRADES = {f"{grade.name.lower()} gear": grade for grade in pool.Grade}


def read_lines(text: str, book: pool.Book) -> list[pool.Hero]:
    """One for each NPC, with their skills in the order typed. Lines end at a semicolon too."""
    heroes = [hero for line in re.split(r"[;\n]", text) if line.strip() for hero in _line(line, book)]
    if not 1 <= len(heroes) <= MOST_AT_ONCE:
        raise Refusal(f"Add from 1 to {MOST_AT_ONCE} at a time, like this: {EXAMPLE}.", "npcs")
    return heroes


def _line(line: str, book: pool.Book) -> list[pool.Hero]:
    head, *parts = (" ".join(part.split()) for part in line.split(","))
    counted = re.fullmatch(r"([0-9]{1,3})(?: ?[x×])? (.+)", head)
    count, name = (int(counted[1]), counted[2]) if counted else (1, head)
    if not (count and 0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise Refusal(f"Begin with a name of up to {LONGEST_NAME} letters, like this: {EXAMPLE}.", "npcs")
    grade = max((GRADES[part.lower()] for part in parts if part.lower() in GRADES), default=None)
    scores = dict(_score(part, book) for part in parts if part and part.lower() not in GRADES)
    attributes = {each: scores.pop(each, USUAL_SCORE) for each in book.attributes}
    if grade and not scores:
        raise Refusal(f"Gear serves a skill, so give {name} one.", "npcs")
    gear = (pool.Gear(f"{grade.label} gear", grade, tuple(scores)),) if grade else ()
    return [pool.Hero(name=name, attributes=attributes, skills=scores, gear=gear)] * count


def _score(part: str, book: pool.Book) -> tuple[str, int]:
    found = re.fullmatch(r"(\D{1,80}?) ?([0-9]{1,3})", part)
    if not (found and part.isprintable()):
        raise Refusal(f"{quoted(part)} is not a score. Type it like Body 3, Spear 2 or simple gear.", "npcs")
    name, amount = found[1].capitalize(), int(found[2])
    if name in pool.ATTRIBUTES and name not in book.attributes:
        raise Refusal(f"{name} is not in play in this campaign.", "npcs")
    name, most = (
        (name, pool.MAX_ATTRIBUTE) if name in book.attributes else (book.skill(found[1]).name, pool.MAX_SKILL)
    )
    if not 1 <= amount <= most:
        raise Refusal(f"{name} goes from 1 to {most}.", "npcs")
    return name, amount
