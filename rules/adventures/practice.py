"""A practice fight: an adventure of one place, and the chance of winning it."""

import re
from typing import Any

from rules.adventures.markdown_file import read_markdown
from rules.adventures.odds.party import Party
from rules.adventures.values import Adventure
from rules.counts import count_at
from rules.errors import RuleError

MOST_LETTERS = 300
_FIGHTS = 1_000
# Turns of one combatant in one round. A great battle is played fewer times.
_MOST_TURNS = 60_000
_YARD = """# Practice fight

## The yard

> Sand underfoot, a fence all round, and no wound that lasts. {}

{{fight {} then end won else end fled}}
"""


def tidy(line: str) -> str:
    """On one line, as a cue needs it. It refuses whatever a cue would read as more than foes."""
    kinds = [" ".join(part.split()) for part in re.split(r"[;\n]", line) if part.strip()]
    # A semicolon would end the step, so each further kind follows "and" and a number.
    line = " and ".join([*kinds[:1], *(kind if count_at(kind, 0) else f"1 {kind}" for kind in kinds[1:])])
    if re.search(r"[{}\\`]|\[\[|\b(then|else)\b", line, re.IGNORECASE):
        raise RuleError("Type only the foes, with no braces or links, and without “then” or “else”.")
    if not line or line_of(yard(line)) != line:
        raise RuleError("That cannot be read as a line of foes.")
    return line


def yard(line: str, odds: str = "") -> Adventure:
    return read_markdown(_YARD.format(f"The odds: {odds}", line))


def line_of(adventure: Adventure) -> str:
    return next((step.what for cue in adventure.places[0].parts.cues for step in cue.steps), "")


def chance_to_win(party: Party[Any], line: str) -> float:
    """In plain fighting, to the end. The same party and line always give the same figure."""
    party.draws.seed(line)
    fight, won, fought = party.fight(line), 0, 0
    while fought < _FIGHTS and party.turns < _MOST_TURNS:
        party.set_out(party.rosters[fought % len(party.rosters)])
        won += party.settle() and fight() and party.settle()
        fought += 1
    return won / fought
