"""Where each place's marker stands on a picture, whether or not the place has an outline."""

import math
import zlib
from collections import defaultdict
from collections.abc import Mapping

from adventures.maps import polygons
from adventures.maps.polygons import Polygon
from rules.adventures.chart import Spot
from rules.adventures.values import Adventure


def centres(adventure: Adventure, outlines: Mapping[int, Polygon]) -> dict[int, Spot]:
    """One with no outline stands beside a place that every way to it passes, and so points to no other."""
    spots = {number: polygons.middle(points) for number, points in outlines.items()}
    steps = {number: _breadth(points) for number, points in outlines.items()}
    if len(spots) == len(adventure.places):
        return spots
    before, start = _gateways(adventure), adventure.places[0].number
    order = list(dict.fromkeys([*before, *adventure.by_number]))
    first = next(number for number in order if number in outlines)
    for number in (each for each in order if each not in outlines):
        beside = first if number == start else before.get(number, start)
        (x, y), steps[number] = spots[beside], steps[beside]
        # Not by its number, which would tell how many places there are.
        angle = zlib.crc32(adventure.by_number[number].heading.encode()) % 360 * math.tau / 360
        spots[number] = round(x + steps[beside] * math.cos(angle)), round(y + steps[beside] * math.sin(angle))
    return spots


def _breadth(points: Polygon) -> float:
    left, top, right, bottom = polygons.bounds(points)
    return 0.7 * math.hypot(right - left, bottom - top) + 10


def _gateways(adventure: Adventure) -> dict[int, int]:
    """By each place that exits lead to from the start, nearest first, its immediate dominator."""
    start = adventure.places[0].number
    before, waiting, sources = {start: start}, [start], defaultdict(set)
    for number in waiting:
        for way in adventure.exits(adventure.by_number[number]):
            if way.to and way.to != start:
                sources[way.to].add(number)
                if way.to not in before:
                    before[way.to] = number
                    waiting.append(way.to)
    rank, was = {number: at for at, number in enumerate(waiting)}, None
    while was != before:
        was = dict(before)
        for number, others in sources.items():
            for other in others:
                while other != before[number]:
                    if rank[other] > rank[before[number]]:
                        other = before[other]
                    else:
                        before[number] = before[before[number]]
    return before
