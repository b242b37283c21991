"""Where a place lies on its adventure's map. Each holds only what may be seen by those who reach it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from pydantic import Field

Coordinate = Annotated[int, Field(ge=-100_000, le=100_000)]
Length = Annotated[int, Field(ge=1, le=1_000)]
Point = tuple[Coordinate, Coordinate]
Points = Annotated[tuple[Point, ...], Field(min_length=3, max_length=200)]


class DoorKind(IntEnum):
    """Numbered as in One Page Dungeon's files."""

    OPEN = 0
    DOOR = 1
    NARROW = 2
    WAY_OUT = 3
    PORTCULLIS = 4
    DOUBLE = 5
    SECRET = 6
    STEEL = 7
    STAIRS_DOWN = 8
    STEPS = 9


@dataclass(frozen=True, slots=True)
class Door:
    """A doorway's own square, and the step that leads out through it. Both of its places list it.

    `to` is a place's number, or 0 for a way out. A place's nth door to somewhere is its nth exit to there,
    and it is the exit that says whether it is secret.
    """

    x: Coordinate
    y: Coordinate
    dx: Annotated[int, Field(ge=-1, le=1)]
    dy: Annotated[int, Field(ge=-1, le=1)]
    kind: DoorKind
    to: int = 0


@dataclass(frozen=True, slots=True)
class Floor:
    """A room or a corridor of a floor plan, in squares from the entrance. `last` is where a boss belongs."""

    x: Coordinate
    y: Coordinate
    w: Length
    h: Length
    doors: tuple[Door, ...] = ()
    columns: tuple[Point, ...] = ()
    water: tuple[Point, ...] = ()
    round: bool = False
    last: bool = False

    @property
    def is_corridor(self) -> bool:
        return 1 in (self.w, self.h)


@dataclass(frozen=True, slots=True)
class Cover:
    """The part of a picture that shows a secret way to the place numbered `to`.

    It has no `points` if the GM has said that the picture does not show that way.
    """

    to: int
    points: Points | tuple[()]


@dataclass(frozen=True, slots=True)
class Outline:
    """A place on a picture, in its pixels."""

    points: Points
    covers: tuple[Cover, ...] = ()
