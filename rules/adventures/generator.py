"""A new dungeon from a size and a seed. Its wings grow as mirror images until the rock stops one."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import Any

from rules.adventures.digging import Frame, Rock, Shape, Space, steps_from
from rules.adventures.one_page import from_one_page
from rules.adventures.shapes import DoorKind, Point
from rules.adventures.values import Adventure
from rules.errors import RuleError

FEWEST_ROOMS = 3
MOST_ROOMS = 300

_ROOMS = (
    *[Shape(3, 1), Shape(4, 1), Shape(5, 1), Shape(3, 2), Shape(4, 2), Shape(5, 2)] * 2,
    *(Shape(2, 1), Shape(2, 2), Shape(3, 3), Shape(7, 1), Shape(5, 3), Shape(6, 2)),
    *(Shape(7, 2, pillared=True), Shape(5, 3, pillared=True), Shape(6, 1, pillared=True)),
    *(Shape(3, 1, round=True), Shape(5, 2, round=True), Shape(5, 2, round=True), Shape(7, 3, round=True)),
)
_FIRST_ROOMS = (Shape(3, 2), Shape(5, 2), Shape(5, 1), Shape(5, 2, round=True), Shape(5, 2, pillared=True))
_LAST_ROOMS = (Shape(7, 3, round=True), Shape(7, 3, pillared=True), Shape(8, 2, pillared=True))
_DOORS = (
    *[DoorKind.DOOR] * 6,
    *(DoorKind.NARROW, DoorKind.NARROW, DoorKind.OPEN, DoorKind.PORTCULLIS),
    *(DoorKind.DOUBLE, DoorKind.STEEL, DoorKind.STEPS),
)
_SITES = ("Vaults", "Halls", "Crypts", "Undercroft", "Cellars", "Barrow", "Cloisters", "Keep", "Delvings")
_MOODS = ("Drowned", "Hollow", "Ashen", "Sleepless", "Tarnished", "Crooked", "Whispering", "Pale", "Last")
_OWNERS = ("Abbot", "Regent", "Bellfounder", "Moth", "Tollkeeper", "Choir", "Heron", "Alchemist", "Margrave")


def draw_dungeon(rooms: int, seed: int) -> Adventure:
    """`rooms` does not count corridors."""
    if not FEWEST_ROOMS <= rooms <= MOST_ROOMS:
        raise RuleError(f"A new dungeon has from {FEWEST_ROOMS} to {MOST_ROOMS} rooms.")
    chance = Random(f"{rooms} {seed}")
    title = f"The {chance.choice(_SITES)} of the {chance.choice(_MOODS)} {chance.choice(_OWNERS)}"
    # A small plan comes out straggling or without a loop often enough to be worth choosing among several.
    drafts = (_draft(rooms, chance) for _ in range(min(8, 1 + 100 // rooms)))
    mason, last = max(drafts, key=lambda draft: _merit(draft[0].rock))
    mason.hide_dead_ends(rooms // 15 + (rooms > 5), last)
    story = f"Drawn with {rooms} rooms from the seed {seed}."
    return from_one_page({"title": title, "story": story, **_as_file(mason.rock, last, chance)})


def _draft(rooms: int, chance: Random) -> tuple["_Mason", Space]:
    mason = _Mason(chance)
    mason.grow(rooms - 1)
    mason.make_loops(1 + rooms // 4)
    return mason, mason.finish()


def _merit(rock: Rock) -> float:
    """It has a loop or two, and fills a page."""
    span: int = max(max(axis) - min(axis) for axis in zip(*rock.dug, strict=True))
    loops = sum(len(way.joins) - 1 for way in rock.ways) - len(rock.spaces) + 1
    return 0.3 * min(loops, 2) + len(rock.dug) / span**2


class _Mason:
    def __init__(self, chance: Random) -> None:
        self.chance, self.rock, self.rooms = chance, Rock(), 1
        self.doors = cycle(chance.sample(_DOORS, len(_DOORS)))
        self.first = Space(Frame((0, 0), (0, -1), (1, 0)), chance.choice(_FIRST_ROOMS))
        self.rock.dig(self.first, DoorKind.WAY_OUT)

    def grow(self, rooms: int) -> None:
        """The oldest wings are tried first, which keeps the plan close-knit."""
        wings: list[list[Space]] = []
        while self.rooms < rooms:
            wings = wings or [[space] for space in self.rock.spaces]
            wing = wings.pop(self.chance.randrange(min(len(wings), 3)))
            sides = self.chance.choice([(-1, 1), (-1, 1), (-1,), (1,)] if len(wing) < 3 else [(-1,), (1,)])
            for walls in self.chance.sample([sides, (0,)], 2):
                wings += self._extend(wing, walls, rooms)

    def make_loops(self, most: int) -> None:
        """Every third is behind a secret door, so none of those is the only way to anywhere."""
        tries = [(space, frame) for space in self.rock.spaces for frame in space.doorways()]
        self.chance.shuffle(tries)
        made = 0
        for space, frame in tries:
            length, other = self.rock.tunnel(frame, 9)
            if not other or length in (0, 2) or not _can_open(other, frame) or other in steps_from(space, 3):
                continue
            kind = DoorKind.SECRET if made % 3 == 1 else next(self.doors)
            if length == 1:
                self.rock.join(frame, kind, space, other)
            else:
                corridor = Space(frame, Shape(length - 2))
                self.rock.dig(corridor, kind, space)
                self.rock.join(corridor.doorway(0), self._door(other.shape), corridor, other)
            if (made := made + 1) == most:
                return

    def finish(self) -> Space:
        """The last room, as far from the entrance as there is rock for it, with stairs down."""
        shape = self.chance.choice(_LAST_ROOMS)
        last = next(
            dug[-1]
            for longer in range(0, 100, 4)
            for space in reversed(steps_from(self.first, len(self.rock.spaces)))
            for run in ([], [(Shape(2 + longer), 0)])
            for side in (0, -1, 1)
            if (dug := self._dig(space, space.doorway(side), [*run, (shape, 0)], DoorKind.DOUBLE))
        )
        for stairs in map(last.doorway, (0, -1, 1)):
            if self.rock.tunnel(stairs, 2) == (2, None):
                self.rock.join(stairs, DoorKind.STAIRS_DOWN, last)
                break
        return last

    def hide_dead_ends(self, most: int, last: Space) -> None:
        ends = [space for space in self.rock.spaces[1:] if len(space.ways) == 1 and space is not last]
        # A corridor that led only to a blank wall would give the door away.
        ends = [end for end in ends if (by := end.ways[0].joins[0]).shape.half or len(by.ways) > 2]
        for space in sorted(ends, key=lambda end: end.shape.depth * end.shape.half)[:most]:
            space.ways[0].kind = DoorKind.SECRET

    def _extend(self, wing: Sequence[Space], walls: Sequence[int], rooms: int) -> list[list[Space]]:
        """The same corridors and room from these walls of each space. Gives the wings that they make."""
        for _ in range(3):
            run = [*self._corridors(), (self.chance.choice(_ROOMS), 0)]
            dug, kind = [], None
            for space in wing:
                for side in walls:
                    kind = next(self.doors) if kind is None else kind
                    if self.rooms < rooms and (new := self._dig(space, space.doorway(side), run, kind)):
                        dug.append(new)
                        self.rooms += 1
            if dug:
                return [list(twins) for twins in zip(*dug, strict=True)]
        return []

    def _corridors(self) -> list[tuple[Shape, int]]:
        """Each with the wall by which it is left. A bend is a square, which may become a junction."""
        straight, bend = (Shape(self.chance.randint(1, 5)), 0), (Shape(1), self.chance.choice((-1, 1)))
        return self.chance.choice([[], [], [], [straight], [straight], [bend], [straight, bend]])

    def _dig(self, by: Space, frame: Frame, run: Sequence[tuple[Shape, int]], kind: DoorKind) -> list[Space]:
        """All of the run or none of it. `kind` is the door of the room at its end."""
        dug: list[Space] = []
        for shape, side in run:
            space = Space(frame, shape)
            if not self.rock.fits(space):
                for _ in dug:
                    self.rock.fill_last()
                return []
            self.rock.dig(space, kind if shape.half else DoorKind.OPEN, by)
            dug.append(space)
            by, frame = space, space.doorway(side)
        return dug

    def _door(self, into: Shape) -> DoorKind:
        return next(self.doors) if into.half else DoorKind.OPEN


def _can_open(space: Space, frame: Frame) -> bool:
    """A round room has doors only on its axes."""
    x, y, w, h = space.rect
    return not space.shape.round or frame.at[0] == x + w // 2 or frame.at[1] == y + h // 2


def _as_file(rock: Rock, last: Space, chance: Random) -> dict[str, Any]:
    rooms = [space for space in rock.spaces if space.shape.half]
    wet = chance.sample(rooms, (len(rooms) + 3) // 8)
    return {
        "rects": [
            dict(zip("xywh", each.rect, strict=True), rotunda=each.shape.round, ending=each is last)
            for each in rock.spaces
        ],
        "doors": [_xy(way.frame.at) | {"dir": _xy(way.frame.ahead), "type": way.kind} for way in rock.ways],
        "columns": [_xy(corner) for room in rooms if room.shape.pillared for corner in _columns(room)],
        "water": [_xy(square) for room in wet for square in _pool(room, chance)],
    }


def _columns(room: Space) -> Iterator[Point]:
    """Two rows, down the length of it."""
    x, y, w, h = room.rect
    if h > w or (h == w and room.frame.ahead[1]):
        return ((across, along) for across in (x + 1, x + w - 1) for along in range(y + 1, y + h))
    return ((along, across) for across in (y + 1, y + h - 1) for along in range(x + 1, x + w))


def _pool(room: Space, chance: Random) -> Iterator[Point]:
    squares = list(room.squares())
    (x, y), reach = chance.choice(squares), len(squares) * chance.uniform(0.12, 0.3)
    return (it for it in squares if (it[0] - x) ** 2 + (it[1] - y) ** 2 <= reach * chance.uniform(0.8, 1.3))


def _xy(point: Point) -> dict[str, Any]:
    return {"x": point[0], "y": point[1]}
