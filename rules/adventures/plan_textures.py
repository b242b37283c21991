"""A plan's hatching, grid and ripples: as patterns, which are small, or as lines, which print sharply."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from rules.adventures.ink import INK, path
from rules.adventures.plan_pieces import SQUARE
from rules.adventures.shapes import Floor, Point

# With more squares than this, no page could show the lines, and a plan keeps its patterns.
MOST_SQUARES = 30_000
_STEP = 11
_TUFTS = 6
_TILE = _STEP * _TUFTS
_ROCK_PEN = f'fill="none" stroke="{INK}" stroke-width=".85" stroke-linecap="round"'
_GRID_PEN = f'fill="none" stroke="{INK}" stroke-opacity=".3" stroke-width=".6"'
_RIPPLE_PEN = 'fill="none" stroke="#4d7583" stroke-width=".7" stroke-linecap="round"'
_RIPPLE = "q2-2.5 4 0t4 0 4 0"
_WASH = 'stroke="#ebe3cf" stroke-width="20"'


@dataclass(frozen=True, slots=True)
class Textures:
    """SVG elements. `rock` goes under the walls, and `floor` over the floor and its water."""

    rock: str
    floor: str


def _tuft(column: int, row: int) -> str:
    """Three strokes from the middle of a tuft, turned from those of its neighbours."""
    chance, (x, y), strokes = Random(_TUFTS * row + column), (0.0, 0.0), []
    turn = (column + 2 * row + row % 2) * math.pi / 3 + chance.uniform(-0.35, 0.35)
    cos, sin = math.cos(turn), math.sin(turn)
    for aside in (-3.2, 0, 3.2):
        half = chance.uniform(4, 5) + 0.9 * (not aside)
        left, top = -half * cos - aside * sin, -half * sin + aside * cos
        strokes.append(f"m{left - x:.1f} {top - y:.1f}l{2 * half * cos:.1f} {2 * half * sin:.1f}")
        x, y = left + 2 * half * cos, top + 2 * half * sin
    return "".join(strokes)


_STROKES = {at: _tuft(*at) for at in product(range(_TUFTS), repeat=2)}


def _middle(column: int, row: int) -> Point:
    return _STEP * column + 3 + 5 * (row % 2), _STEP * row + 5


def _hatching(tufts: Iterable[Point]) -> str:
    strokes = ("M{} {}".format(*_middle(x, y)) + _STROKES[x % _TUFTS, y % _TUFTS] for x, y in tufts)
    return path(strokes, _ROCK_PEN)


def _pattern(name: str, width: int, height: int, inside: str) -> str:
    size = f'width="{width}" height="{height}" patternUnits="userSpaceOnUse"'
    return f'<pattern id="{name}" {size}>{inside}</pattern>'


_PATTERNS = (
    # The tufts that cross the tile's edge come again on the other side.
    _pattern("map-rock", _TILE, _TILE, _hatching(product(range(-1, _TUFTS + 1), range(_TUFTS))))
    + _pattern("map-grid", SQUARE, SQUARE, path(["M0 0h20v20h-20z"], _GRID_PEN))
    + _pattern("map-ripples", 30, 20, path([f"M2 5{_RIPPLE}M17 15{_RIPPLE}"], _RIPPLE_PEN))
)


def as_patterns(ground: str, water: str) -> Textures:
    """`ground` is the id of the floor's path. Dashes make the edge of the hatching ragged."""
    coats = (
        'stroke="url(#map-rock)" stroke-width="38" stroke-linecap="round" stroke-dasharray="1 37 4 52 0 29"',
        _WASH,
        'stroke="url(#map-rock)" stroke-width="27"',
    )
    return Textures(
        f"<defs>{_PATTERNS}</defs>" + "".join(f'<use href="#{ground}" fill="none" {it}/>' for it in coats),
        path([water], 'fill="url(#map-ripples)"') + f'<use href="#{ground}" fill="url(#map-grid)"/>',
    )


def as_lines(ground: str, floors: Sequence[Floor]) -> Textures:
    """Browsers print a pattern as a coarse picture. `floors` has the doorways too."""
    tufts = sorted({tuft for floor in floors for tuft in _tufts_round(floor)})
    upright: set[Point] = set()
    level: set[Point] = set()
    for floor in floors:
        upright.update(product(range(floor.x, floor.x + floor.w + 1), range(floor.y, floor.y + floor.h)))
        level.update(product(range(floor.x, floor.x + floor.w), range(floor.y, floor.y + floor.h + 1)))
    grid = [
        f"M{SQUARE * x} {SQUARE * y}{way}{SQUARE}"
        for way, corners in (("v", upright), ("h", level))
        for x, y in sorted(corners)
    ]
    ripples = (
        f"M{SQUARE * x + 4} {SQUARE * y + 8 + 4 * (x % 2)}{_RIPPLE}" for it in floors for x, y in it.water
    )
    return Textures(
        f'<use href="#{ground}" fill="none" {_WASH}/>{_hatching(tufts)}',
        path(ripples, _RIPPLE_PEN) + path(grid, _GRID_PEN),
    )


def _tufts_round(floor: Floor) -> Iterable[Point]:
    across, down = SQUARE * floor.w / 2, SQUARE * floor.h / 2
    x, y = SQUARE * floor.x + across, SQUARE * floor.y + down
    columns, rows = (
        range(int((middle - half) // _STEP) - 2, int((middle + half) // _STEP) + 3)
        for middle, half in ((x, across), (y, down))
    )
    for column, row in product(columns, rows):
        right, below = (abs(at - middle) for at, middle in zip(_middle(column, row), (x, y), strict=True))
        if floor.round:
            gap = (math.hypot(right / across, below / down) - 1) * min(across, down)
        else:
            gap = max(right - across, below - down)
        if -2 < gap < 14 + (5 * column + 3 * row) % 6:
            yield column, row
