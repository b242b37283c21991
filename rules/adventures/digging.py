"""Rooms and corridors dug in a grid of rock, with a square of it left between any two."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from rules.adventures.shapes import DoorKind, Point


@dataclass(frozen=True, slots=True)
class Frame:
    """A square and two steps from it. Mirror images differ only in their frames."""

    at: Point
    ahead: Point
    aside: Point

    def square(self, ahead: int, aside: int = 0) -> Point:
        (x, y), (ax, ay), (sx, sy) = self.at, self.ahead, self.aside
        return x + ax * ahead + sx * aside, y + ay * ahead + sy * aside


@dataclass(frozen=True, slots=True)
class Shape:
    """It reaches `half` squares to each side of its way in. A corridor has none."""

    depth: int
    half: int = 0
    round: bool = False
    pillared: bool = False


@dataclass(eq=False)
class Space:
    """Its `frame` is that of the doorway by which it was dug."""

    frame: Frame
    shape: Shape
    ways: list["Way"] = field(default_factory=list)

    def squares(self, margin: int = 0) -> Iterator[Point]:
        x, y, w, h = self.rect
        return product(range(x - margin, x + w + margin), range(y - margin, y + h + margin))

    @property
    def rect(self) -> tuple[int, int, int, int]:
        depth, half = self.shape.depth, self.shape.half
        (x1, y1), (x2, y2) = self.frame.square(1, -half), self.frame.square(depth, half)
        return min(x1, x2), min(y1, y2), abs(x1 - x2) + 1, abs(y1 - y2) + 1

    def doorway(self, side: int, along: int | None = None) -> Frame:
        """In the far wall for a `side` of 0, and else in that side wall: in its middle, or `along` it."""
        frame, shape = self.frame, self.shape
        if not side:
            return Frame(frame.square(shape.depth + 1, along or 0), frame.ahead, frame.aside)
        at = frame.square(along or (shape.depth + 1) // 2, side * (shape.half + 1))
        return Frame(at, (frame.aside[0] * side, frame.aside[1] * side), frame.ahead)

    def doorways(self) -> Iterator[Frame]:
        """Every square of three of its walls where a door could go."""
        if self.shape.round:
            yield from (self.doorway(side) for side in (-1, 0, 1))
        else:
            yield from (self.doorway(0, along) for along in range(-self.shape.half, self.shape.half + 1))
            yield from (self.doorway(*each) for each in product((-1, 1), range(1, self.shape.depth + 1)))


@dataclass(eq=False)
class Way:
    """A door, with the spaces on its sides. A way out has only one."""

    frame: Frame
    kind: DoorKind
    joins: tuple[Space, ...]


class Rock:
    def __init__(self) -> None:
        self.spaces: list[Space] = []
        self.ways: list[Way] = []
        self.dug: dict[Point, Space | Way] = {}

    def fits(self, space: Space) -> bool:
        """The ground before the entrance is left clear."""
        return not any((x, y) in self.dug or y > max(0, abs(x) - 4) for x, y in space.squares(margin=1))

    def dig(self, space: Space, kind: DoorKind, *behind: Space) -> None:
        self.spaces.append(space)
        self.dug.update(dict.fromkeys(space.squares(), space))
        self.join(space.frame, kind, *behind, space)

    def join(self, frame: Frame, kind: DoorKind, *spaces: Space) -> None:
        way = self.dug[frame.at] = Way(frame, kind, spaces)
        self.ways.append(way)
        for space in spaces:
            space.ways.append(way)

    def fill_last(self) -> None:
        """Takes back the last `dig`."""
        space, way = self.spaces.pop(), self.ways.pop()
        for square in (*space.squares(), way.frame.at):
            del self.dug[square]
        way.joins[0].ways.pop()

    def tunnel(self, frame: Frame, longest: int) -> tuple[int, Space | None]:
        """How many squares of solid rock lie straight ahead, and the space that they end at, if any."""
        for length in range(longest + 1):
            if found := self.dug.get(frame.square(length)):
                return length, found if isinstance(found, Space) else None
            if frame.square(length, -1) in self.dug or frame.square(length, 1) in self.dug:
                return length, None
        return longest, None


def steps_from(start: Space, most: int) -> dict[Space, int]:
    """The spaces within `most` doors that are not secret, nearest first."""
    steps, order = {start: 0}, [start]
    for space in order:
        for way in space.ways if steps[space] < most else ():
            for other in way.joins:
                if other not in steps and way.kind != DoorKind.SECRET:
                    steps[other] = steps[space] + 1
                    order.append(other)
    return steps
