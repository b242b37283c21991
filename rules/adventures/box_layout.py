"""Which cell of a grid each box takes. Boxes are put down one by one, and none is ever moved."""

import math
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from rules.adventures.shapes import Point

_COMPASS = re.compile(r"\b(?:(north|south)[ -]?)?(east|west)?(?:wards?|ern)?\b", re.IGNORECASE | re.ASCII)
_OTHERWISE = re.compile(
    r"\b(up|down|left|right|ascend|descend)(?:stairs|wards?)?\b", re.IGNORECASE | re.ASCII
)
_STEPS = {"north": -1, "south": 1, "east": 1, "west": -1, "": 0}
_WAYS = {"up": (0, -1), "ascend": (0, -1), "left": (-1, 0), "right": (1, 0)}
_NEAR = sorted(
    (step for step in product((1, 0, -1, 2, -2), repeat=2) if any(step)), key=lambda step: math.hypot(*step)
)
# A line between cells that are further apart than this goes round by the gaps.
LONGEST_STRAIGHT = 3
_MOST_PULLS = 4


@dataclass(frozen=True, slots=True)
class Link:
    """An exit or a `go`. `hint` is the way that its words point. One that is not `steady` may come and go."""

    start: int
    end: int
    hint: Point | None = None
    steady: bool = True
    secret: bool = False
    cue: bool = False


@lru_cache(maxsize=8192)
def hint_in(wording: str) -> Point | None:
    for found in _COMPASS.finditer(wording):
        if found[1] or found[2]:
            return _STEPS[(found[2] or "").casefold()], _STEPS[(found[1] or "").casefold()]
    other = _OTHERWISE.search(wording)
    return _WAYS.get(other[1].casefold(), (0, 1)) if other else None


def outwards(numbers: Iterable[int], links: Sequence[Link]) -> list[int]:
    """Nearest the start first, and by secret ways last. An exit that names a direction has first choice."""
    onward = defaultdict(list)
    for link in sorted(links, key=lambda link: link.hint is None):
        onward[link.start].append(link)
    order: dict[int, None] = {}
    for first in numbers:
        waiting, later = deque([first]), deque[int]()
        while waiting or later:
            if (number := (waiting or later).popleft()) not in order:
                order[number] = None
                for link in onward[number]:
                    (later if link.secret else waiting).append(link.end)
    return list(order)


def lay_out(order: Sequence[int], links: Sequence[Link], growing: bool) -> dict[int, Point]:
    """A box depends only on those before it. On a `growing` map, links that come and go count least."""
    rank, earlier = {number: at for at, number in enumerate(order)}, defaultdict(list)
    for link in sorted(links, key=lambda link: link.secret):
        if rank[link.start] < rank[link.end]:
            earlier[link.end].append((link.start, link.hint, link.steady))
        else:
            earlier[link.start].append((link.end, link.hint and (-link.hint[0], -link.hint[1]), link.steady))
    grid = _Grid()
    for at, number in enumerate(order):
        ties = [each for each in earlier[number] if each[2] or not growing] or earlier[number][:1]
        pulls: dict[Point, Point | None] = {}
        for other, hint, _ in ties:
            pulls[grid.cells[other]] = pulls.get(grid.cells[other]) or hint
        grid.put(number, list(pulls.items())[:_MOST_PULLS], grid.cells[order[at - 1]] if at else None)
    return grid.cells


@lru_cache(maxsize=256)
def passed(across: int, down: int) -> tuple[Point, ...]:
    """The cells whose boxes a straight line of this length would touch, from its start."""
    count = 4 * max(abs(across), abs(down))
    spots = ((across * at / count, down * at / count) for at in range(1, count))
    cells = {(round(x), round(y)) for x, y in spots if abs(x - round(x)) < 0.4 and abs(y - round(y)) < 0.35}
    return tuple(sorted(cells - {(0, 0), (across, down)}))


def between(start: Point, end: Point) -> list[Point] | None:
    """None if they are too far apart for a straight line."""
    across, down = end[0] - start[0], end[1] - start[1]
    if max(abs(across), abs(down)) > LONGEST_STRAIGHT:
        return None
    return [(start[0] + x, start[1] + y) for x, y in passed(across, down)]


class _Grid:
    def __init__(self) -> None:
        self.cells: dict[int, Point] = {}
        self.taken: set[Point] = set()
        self.crossed: set[Point] = set()
        # Twice the middle of each line, where two diagonals would cross.
        self.middles: set[Point] = set()
        self.rows: dict[int, tuple[int, int]] = {}

    def put(self, number: int, pulls: Sequence[tuple[Point, Point | None]], last: Point | None) -> None:
        """`pulls` are the cells that it is joined to, each with the way that it should lie from there."""
        x, y = cell = self._best(pulls) if pulls else self._outside(last) if last else (0, 0)
        self.cells[number] = cell
        self.taken.add(cell)
        left, right = self.rows.get(y, (x, x))
        self.rows[y] = min(left, x), max(right, x)
        for other, _ in pulls:
            self.crossed.update(between(other, cell) or ())
            self.middles.add((x + other[0], y + other[1]))

    def _best(self, pulls: Sequence[tuple[Point, Point | None]]) -> Point:
        x, y = near = pulls[0][0]
        best, least = None, math.inf
        for across, down in _NEAR:
            cell = x + across, y + down
            if math.hypot(across, down) + len(pulls) - 1 >= least:
                break
            if cell not in self.taken and (cost := self._cost(cell, pulls)) < least:
                best, least = cell, cost
        return best or self._outside(near)

    def _cost(self, cell: Point, pulls: Sequence[tuple[Point, Point | None]]) -> float:
        """Never less than the length of its lines."""
        x, y = cell
        hemmed = sum(it in self.taken for it in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)))
        # The smallest terms turn a long chain back and forth, so that it fits a page.
        cost = 3 * (cell in self.crossed) + 0.1 * max(hemmed - 1, 0)
        cost += 0.25 * (abs(x) > 3 + math.isqrt(len(self.cells))) + 0.01 * (
            y != pulls[0][0][1] and abs(x) > 2
        )
        for other, hint in pulls:
            across, down = x - other[0], y - other[1]
            length = math.hypot(across, down)
            cost += length + 1.5 * ((x + other[0], y + other[1]) in self.middles)
            if length > 1.5:
                cells = between(other, cell)
                cost += 2.5 * (cells is None or not self.taken.isdisjoint(cells))
            if hint:
                cost += 8 * (1 - (across * hint[0] + down * hint[1]) / length / math.hypot(*hint))
        return cost

    def _outside(self, near: Point) -> Point:
        """The pull of the start keeps the map from growing a tail."""
        return min(self._edge(near), key=lambda cell: math.dist(cell, near) + 2 * math.hypot(*cell))

    def _edge(self, near: Point) -> Iterator[Point]:
        """Free cells at the ends of the rows near it, and above and below them all."""
        reach = math.isqrt(len(self.cells)) + 1
        for y in range(near[1] - reach, near[1] + reach + 1):
            left, right = self.rows.get(y, (near[0] + 1, near[0] - 1))
            yield from ((right + 1, y), (left - 1, y))
