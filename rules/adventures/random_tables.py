"""Random tables."""

import re
from dataclasses import dataclass

from rules.dice import notation
from rules.dice.expression import Result
from rules.dice.rolls import Dice
from rules.errors import RuleError


@dataclass(frozen=True, slots=True)
class Row:
    low: int
    high: int
    text: str


@dataclass(frozen=True, slots=True)
class RandomTable:
    """`die` is in the dice notation, and every total that it can give is in exactly one row."""

    die: str
    rows: tuple[Row, ...]

    def roll(self, dice: Dice) -> tuple[Result, Row]:
        result = notation.roll(self.die, dice)
        return result, next(row for row in self.rows if row.low <= result.total <= row.high)


def read_table(text: str) -> RandomTable:
    rows = [
        Row(int(a), int(b or a), c.strip())
        for a, b, c in re.findall(r"(?m)^\| (\d+)(?:-(\d+))? \| (.*)\|$", text)
    ]
    if not rows:
        raise RuleError("The table has no rows.")
    return RandomTable(f"d{rows[-1].high}", tuple(rows))
