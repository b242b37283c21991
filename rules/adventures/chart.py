"""A map as it is drawn for one reader, whichever of the three kinds it is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.adventures.place_text import Exit
from rules.adventures.shapes import Door, DoorKind
from rules.adventures.values import Adventure, Place

# What a party knows: by the number of each place that it has reached, in that order, the exits seen from it.
Seen = Mapping[int, Sequence[Exit]]
Spot = tuple[float, float]


@dataclass(frozen=True)
class Chart:
    """`drawing` is SVG elements, and `box` the x, y, width and height that hold them.

    By a place's number, `centres` has where a marker stands and `areas` the path data of its shape. Those
    numbers are never sent to a player. `unit` is a marker's radius.
    """

    drawing: str
    box: tuple[float, float, float, float]
    centres: Mapping[int, Spot]
    areas: Mapping[int, str]
    unit: float


def doors_with_exits(adventure: Adventure, place: Place) -> Iterator[tuple[Door, Exit | None]]:
    """A door has no exit if the GM has taken that out of the text."""
    doors = place.floor.doors if place.floor else ()
    ways = [way for way in adventure.exits(place) if way.to or way.ending]
    paired: dict[Door, Exit] = {}
    for to in {door.to for door in doors}:
        paired |= _paired([door for door in doors if door.to == to], [way for way in ways if way.to == to])
    return ((door, paired.get(door)) for door in doors)


def _paired(doors: list[Door], ways: list[Exit]) -> dict[Door, Exit]:
    """In order, unless an edit would then draw an open way where the secret door is."""
    hidden = [door for door in doors if door.kind == DoorKind.SECRET]
    plain = [door for door in doors if door.kind != DoorKind.SECRET]
    in_sight = [way for way in ways if not way.secret]
    if not (hidden and plain) or len(in_sight) > len(plain):
        return dict(zip(doors, ways, strict=False))
    secret = [way for way in ways if way.secret]
    return dict(
        zip([*plain[: len(in_sight)], *hidden, *plain[len(in_sight) :]], [*in_sight, *secret], strict=False)
    )
