"""The moves that a party has made by a `go`, or by an exit that is not always open. Its map joins them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from rules.adventures.values import Adventure, Place


class Stride(NamedTuple):
    """With the `first` one to a place, that place went on the map."""

    start: int
    end: int
    by_exit: bool
    first: bool


def read_trail(stored: Iterable[Sequence[Any]]) -> list[Stride]:
    return [Stride(*each) for each in stored]


def extended(
    stored: list[Any], adventure: Adventure, route: Sequence[Place], reached: Collection[int], by_exit: bool
) -> list[Any]:
    """`route` begins where the party stands. A floor plan has no use for a trail."""
    new = (
        [start.number, end.number, by_exit, end.number not in reached]
        for start, end in pairwise(route)
        if start is not end and not (end.floor or _is_plain(adventure, start, end))
    )
    return joined(stored, new)


def joined(stored: list[Any], more: Iterable[Any]) -> list[Any]:
    strides: dict[tuple[int, int], Any] = {}
    for each in (*stored, *more):
        strides.setdefault((each[0], each[1]), each)
    return list(strides.values())


def _is_plain(adventure: Adventure, start: Place, end: Place) -> bool:
    return any(way.to == end.number and not (way.secret or way.condition) for way in adventure.exits(start))
