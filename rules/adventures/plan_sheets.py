"""A floor plan that is too large to read on one page, cut into sheets."""

from dataclasses import dataclass
from itertools import product
from math import ceil

from rules.adventures.chart import Chart
from rules.adventures.plan_pieces import SQUARE
from rules.adventures.values import Adventure

# The most of a plan that A4 or Letter holds with keys of 6 points.
_WIDE, _HIGH = 1480, 1630
# So that a key on a cut is whole on one sheet.
_OVERLAP = 2 * SQUARE
MOST_ACROSS = 12


@dataclass(frozen=True, slots=True)
class Sheet:
    """Its `name` has a letter for its column and a number for its row. `box` is as a chart's."""

    name: str
    box: tuple[int, int, int, int]


def sheets_of(adventure: Adventure, chart: Chart) -> list[Sheet]:
    """None if one page will do. One with no place on it is left out."""
    left, top, width, height = chart.box
    if width <= _WIDE and height <= _HIGH:
        return []
    floors = (place.floor for place in adventure.places if place.number in chart.centres)
    drawn: list[tuple[float, ...]] = [(x, y, 0, 0) for x, y in chart.centres.values()]
    drawn += [(it.x * SQUARE, it.y * SQUARE, it.w * SQUARE, it.h * SQUARE) for it in floors if it]
    sheets = []
    for (row, y, high), (column, x, wide) in product(_cuts(top, height, _HIGH), _cuts(left, width, _WIDE)):
        if any(x - w <= at <= x + wide and y - h <= down <= y + high for at, down, w, h in drawn):
            sheets.append(Sheet(f"{chr(ord('A') + column)}{row + 1}", (x, y, wide, high)))
    return sheets


def _cuts(start: float, length: float, most: int) -> list[tuple[int, int, int]]:
    count = min(ceil((length - _OVERLAP) / (most - _OVERLAP)), MOST_ACROSS)
    step = ceil((length - _OVERLAP) / count)
    return [(at, int(start + at * step), step + _OVERLAP) for at in range(count)]
