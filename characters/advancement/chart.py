"""The XP log as the points of a stepped line, in percentages of the plot so that it fits any width."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from rules import tnt

_MOST_THRESHOLDS = 5
# Of the plot's height, so that neighbouring labels do not overlap.
_LEAST_GAP = 9


@dataclass(frozen=True)
class Threshold:
    level: int
    xp: int
    y: str


@dataclass(frozen=True)
class Chart:
    line: str
    thresholds: list[Threshold]
    summary: str


def xp_chart(amounts: Sequence[int], total: int) -> Chart:
    """One step for each entry, oldest first, under the next level that was never reached."""
    totals = list(accumulate(amounts, initial=total - sum(amounts)))
    top = tnt.level_for_xp(max(totals)) + 1

    def y(xp: int) -> float:
        return 100 - 100 * xp / tnt.xp_for_level(top)

    width = 100 / len(totals)
    line = " ".join(f"{(n + end) * width:.2f},{y(xp):.2f}" for n, xp in enumerate(totals) for end in (0, 1))
    thresholds, last = [], -100.0
    for level in range(top, 1, -((top - 2) // _MOST_THRESHOLDS + 1)):
        xp = tnt.xp_for_level(level)
        if y(xp) - last >= _LEAST_GAP:
            last = y(xp)
            thresholds.append(Threshold(level, xp, f"{last:.2f}"))
    summary = f"XP after each entry of the log: from {totals[0]:,} to {total:,}, and {max(totals):,} at most."
    return Chart(line, thresholds, summary)
