"""Path data for one floor or one door of a plan. Each is kept, as a party's map is drawn after every move."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise, product

from rules.adventures.chart import Spot
from rules.adventures.ink import Bounds, ellipse, rectangle
from rules.adventures.shapes import Door, DoorKind, Floor, Point

SQUARE = 20
_HALF = SQUARE // 2
# Points of a door are the distance out through it and then across it, from the middle of its square.
Stroke = Sequence[Point]


def _bar(out: int, left: int, right: int) -> Stroke:
    return (-out, left), (out, left), (out, right), (-out, right), (-out, left)


def _jambs(out: int, gap: int) -> list[Stroke]:
    return [_bar(out, -_HALF, -gap), _bar(out, gap, _HALF)]


def _treads(*halves: int) -> list[Stroke]:
    return [((4 * at - 8, -half), (4 * at - 8, half)) for at, half in enumerate(halves)]


_OUTLINED: dict[DoorKind, list[Stroke]] = {
    DoorKind.DOOR: [_bar(3, -7, 7)],
    DoorKind.DOUBLE: [_bar(3, -9, 0), _bar(3, 0, 9)],
    DoorKind.STEEL: [_bar(4, -7, 7)],
    DoorKind.STEPS: _treads(10, 10, 10, 10, 10),
    DoorKind.STAIRS_DOWN: _treads(9, 7, 5, 3, 1),
    DoorKind.WAY_OUT: _treads(10, 10, 10),
}
_SOLID: dict[DoorKind, list[Stroke]] = {
    DoorKind.DOOR: _jambs(1, 7),
    DoorKind.NARROW: _jambs(3, 6),
    DoorKind.STEEL: [_bar(1, -10, 10)],
    DoorKind.PORTCULLIS: [_bar(1, across - 1, across + 1) for across in (-6, 0, 6)],
    DoorKind.WAY_OUT: [((7, 0), (16, -5), (16, 5), (7, 0))],
}
_ONWARD: list[Stroke] = [((8, -10), (19, -10), (25, -4), (25, 4), (19, 10), (8, 10))]
_BARRED: list[Stroke] = [((-9, -10), (-9, 10)), ((9, -10), (9, 10))]


@dataclass(frozen=True, slots=True)
class FloorPiece:
    area: str
    columns: str
    water: str
    centre: Spot
    bounds: Bounds


@dataclass(frozen=True, slots=True)
class DoorPiece:
    """`onward` opens it on to the unknown, and `barred` walls it up."""

    area: str
    outlined: str
    solid: str
    onward: str
    barred: str
    centre: Spot


@lru_cache(maxsize=8192)
def floor_piece(floor: Floor) -> FloorPiece:
    x, y, w, h = (SQUARE * each for each in (floor.x, floor.y, floor.w, floor.h))
    centre = x + w // 2, y + h // 2
    return FloorPiece(
        ellipse(*centre, w // 2, h // 2) if floor.round else rectangle(x, y, w, h),
        "".join(f"M{SQUARE * across} {SQUARE * down}h0" for across, down in floor.columns),
        "".join(map(_curve, _shores(floor))),
        centre,
        (x, y, x + w, y + h),
    )


@lru_cache(maxsize=16384)
def door_piece(door: Door) -> DoorPiece:
    """A secret door that has been found is a door like any other."""
    x, y = SQUARE * door.x + _HALF, SQUARE * door.y + _HALF
    kind = DoorKind.DOOR if door.kind == DoorKind.SECRET else door.kind
    outlined, solid, onward, barred = (
        "".join(
            f"M{x + dx} {y + dy}{rest}" for dx, dy, rest in (_turned(it, door.dx, door.dy) for it in each)
        )
        for each in (_OUTLINED.get(kind, ()), _SOLID.get(kind, ()), _ONWARD, _BARRED)
    )
    return DoorPiece(rectangle(x - _HALF, y - _HALF, SQUARE, SQUARE), outlined, solid, onward, barred, (x, y))


def threshold(floor: Floor, door: Door) -> str:
    """The floor between a round room's wall and the square of its door."""
    x, y = SQUARE * door.x, SQUARE * door.y
    middle = floor_piece(floor).centre
    if door.dx:
        return rectangle(min(x, middle[0]), y, abs(x - middle[0]), SQUARE)
    return rectangle(x, min(y, middle[1]), SQUARE, abs(y - middle[1]))


@cache
def _turned(stroke: Stroke, dx: int, dy: int) -> tuple[int, int, str]:
    points = [(out * dx - across * dy, out * dy + across * dx) for out, across in stroke]
    steps = [(x - last_x, y - last_y) for (last_x, last_y), (x, y) in pairwise(points)]
    moves = [f"l{x} {y}" if x and y else f"h{x}" if x else f"v{y}" for x, y in steps]
    return *points[0], "".join([*moves[:-1], "z"] if points[0] == points[-1] else moves)


def _shores(floor: Floor) -> Iterator[list[Point]]:
    """The corners round each pool. Water that meets a wall runs on under it, so that it leaves no gap."""
    wet = set(floor.water)
    for (x, y), dx, dy in product(floor.water, (-1, 0, 1), (-1, 0, 1)):
        through_side = not dx or not floor.x <= x + dx < floor.x + floor.w
        if through_side and (not dy or not floor.y <= y + dy < floor.y + floor.h):
            wet.add((x + dx, y + dy))
    edges = defaultdict(list)
    for x, y in sorted(wet):
        corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)
        beyond = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
        for (start, end), neighbour in zip(pairwise(corners), beyond, strict=True):
            if neighbour not in wet:
                edges[start].append(end)
    for start in edges:
        shore = [start]
        while edges[shore[-1]]:
            shore.append(edges[shore[-1]].pop())
        if shore[1:]:
            yield shore


def _curve(shore: Sequence[Point]) -> str:
    """Through the middle of each edge. The shore ends at the corner where it began."""
    (x, y), (next_x, next_y) = shore[:2]
    steps = [(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in pairwise([*shore, shore[1]])]
    hops = [f"{_HALF * (one[0] + two[0])} {_HALF * (one[1] + two[1])}" for one, two in pairwise(steps)]
    first = f"M{_HALF * (x + next_x)} {_HALF * (y + next_y)}q{_HALF * steps[0][0]} {_HALF * steps[0][1]} "
    return f"{first}{hops[0]}t{' '.join(hops[1:])}z"
