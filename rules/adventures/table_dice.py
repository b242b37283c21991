"""The die of a random table: the one that its heading names, or the one that its numbers imply."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, product

from rules.errors import RuleError
from rules.names import quoted

MOST_SIDES = 10_000
MOST_DICE = 10
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_TERM = r"[0-9]{0,3}[dw](?:[0-9]{1,6}|%)"
DIE = re.compile(
    rf"(?<![^\W_])(?:{_TERM}(?: ?\+ ?{_TERM}){{0,3}}(?: ?[-+] ?[0-9]{{1,3}})?|[1-9]d(?! ))(?![^\W_])",
    re.IGNORECASE,
)
# Each digit is a die of its own.
_BY_DIGIT = {"d66": "d66", "d44": "d4*10+d4", "d88": "d8*10+d8", "d666": "d6*100+d66"}


@dataclass(frozen=True, eq=False)
class Die:
    """`ways` counts the throws that give each total, in rising order of totals."""

    notation: str
    ways: Mapping[int, int]

    @property
    def low(self) -> int:
        return next(iter(self.ways))

    @property
    def high(self) -> int:
        return max(self.ways)


@lru_cache(maxsize=64)
def read_die(typed: str) -> Die:
    """`typed` is a match of `DIE`."""
    words = typed.lower().replace(" ", "").replace("w", "d")
    words = re.sub(r"d(?:%|00\b)", "d100", re.sub(r"\b1d", "d", re.sub(r"d$", "d6", words)))
    if words in _BY_DIGIT:
        throws = product("12345678"[: int(words[1])], repeat=len(words) - 1)
        return Die(_BY_DIGIT[words], {int("".join(digits)): 1 for digits in throws})
    terms = re.findall(r"([0-9]*)d([0-9]+)", words)
    dice = [int(sides) for count, sides in terms for _ in range(int(count or 1))]
    if not 1 <= len(dice) <= MOST_DICE or not all(2 <= sides <= MOST_SIDES for sides in dice):
        raise RuleError(
            f"A table cannot be rolled on {quoted(typed)}. "
            f"It takes up to {MOST_DICE} dice, each of 2 to {MOST_SIDES:,} sides."
        )
    plus = re.search(r"[-+][0-9]+$", words)
    return _summed(words, dice, int(plus[0]) if plus else 0)


def even_die(low: int, high: int) -> Die:
    """One on which every number from `low`, which is 0 or 1, is as likely as the next."""
    sides = high - low + 1
    if sides > MOST_SIDES:
        raise RuleError(f"A table's die has up to {MOST_SIDES:,} sides, and this would need {sides:,}.")
    # In the notation, d66 is tens and units.
    notation = "d6*11-d11+1" if sides == 66 else f"d{sides}"
    return Die(notation + "-1" * (low == 0), dict.fromkeys(range(low, high + 1), 1))


def implied_die(low: int, high: int, open_ended: bool) -> Die:
    """If none fits, one that starts at 1, so that the missing rows are reported as a gap."""
    if open_ended and not (low == 1 and high in USUAL_SIDES):
        for count in (2, 3):
            if count <= low <= count + 2 and 6 * count - 2 <= high <= 6 * count:
                return read_die(f"{count}d6")
        raise RuleError("The rows do not show which die to roll. Put it on the first line, as in 2d6.")
    if f"d{high}" in _BY_DIGIT and low == int("1" * len(str(high))):
        return read_die(f"d{high}")
    if 2 <= low <= MOST_DICE and high in (low * sides for sides in USUAL_SIDES):
        return read_die(f"{low}d{high // low}")
    return even_die(min(low, 1), high)


def _summed(notation: str, dice: list[int], plus: int) -> Die:
    ways = [1]
    for sides in dice:
        running = [0, *accumulate(ways + [0] * (sides - 1))]
        ways = [running[at] - running[max(at - sides, 0)] for at in range(1, len(running))]
    return Die(notation, dict(enumerate(ways, len(dice) + plus)))
