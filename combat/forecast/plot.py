"""Where the marks of the forecast's plot go, in the units of its SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.tnt.forecast import Point

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 344, 22, 142
_MOST_TICKS = 6


@dataclass(frozen=True, slots=True)
class PlotPoint:
    x: int
    y: int
    total_mr: int


@dataclass(frozen=True)
class Plot:
    """`now` is the fight as it stands, unless that lies off the slope."""

    points: Sequence[Point]
    line: Sequence[PlotPoint]
    ticks: Sequence[PlotPoint]
    now: PlotPoint | None
    total_mr: int


def plot(curve: Sequence[Point], total_mr: int, win: float) -> Plot:
    least, most = curve[0].total_mr, curve[-1].total_mr
    # The axis stretches to reach the fight, but never so far that the slope is lost.
    shown = 2 * least - most <= total_mr <= 2 * most - least
    low, high = (min(least, total_mr), max(most, total_mr)) if shown else (least, most)

    def mark(mr: int, chance: float = 0) -> PlotPoint:
        x = _LEFT + (_RIGHT - _LEFT) * (mr - low) / (high - low)
        return PlotPoint(round(x), round(_BOTTOM - (_BOTTOM - _TOP) * chance), mr)

    chances = {point.total_mr: point.win for point in curve} | ({total_mr: win} if shown else {})
    steps = (size * 10**power for power in range(8) for size in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step < _MOST_TICKS)
    return Plot(
        points=curve,
        line=[mark(mr, chance) for mr, chance in sorted(chances.items())],
        ticks=[mark(mr) for mr in range(low + -low % step, high + 1, step)],
        now=mark(total_mr, win) if shown else None,
        total_mr=total_mr,
    )
