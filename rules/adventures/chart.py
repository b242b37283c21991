"""A map as it is drawn for one reader, whichever of the three kinds it is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.adventures.place_text import Exit
from rules.adventures.shapes import Door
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
    left = [way for way in adventure.exits(place) if way.to or way.ending]
    for door in place.floor.doors if place.floor else ():
        way = next((each for each in left if each.to == door.to), None)
        if way:
            left.remove(way)
        yield door, way
