"""The geometry of outlines, in a picture's pixels."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from plumbing.pillow import Image, ImageDraw
from rules.adventures.chart import Spot
from rules.adventures.shapes import Point

Polygon = tuple[Point, ...]
# Left, top, right and bottom.
Box = tuple[int, int, int, int]
_SAMPLES = 48


def bounds(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def clamped(points: Polygon, size: tuple[int, int]) -> Polygon:
    return tuple((min(max(x, 0), size[0]), min(max(y, 0), size[1])) for x, y in points)


def meet(one: Box, other: Box, margin: int) -> bool:
    across = one[0] - margin <= other[2] and other[0] <= one[2] + margin
    return across and one[1] - margin <= other[3] and other[1] <= one[3] + margin


def area(points: Polygon) -> float:
    return abs(sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in _sides(points))) / 2


def middle(points: Polygon) -> Spot:
    """Halfway along the widest stretch at half its height, which is inside it even if it is bent."""
    left, top, right, bottom = bounds(points)
    # Between two rows, so that the line passes through no corner.
    row = (top + bottom) // 2 + 0.5
    crossings = sorted(
        x + (next_x - x) * (row - y) / (next_y - y)
        for (x, y), (next_x, next_y) in _sides(points)
        if (y < row) != (next_y < row)
    )
    stretches = zip(crossings[::2], crossings[1::2], strict=True)
    start, end = max(stretches, key=lambda each: each[1] - each[0], default=(left, right))
    return round((start + end) / 2), (top + bottom) // 2


@lru_cache(maxsize=4096)
def encloses(outer: Polygon, inner: Polygon) -> bool:
    """As a yard does a hut. They are drawn by hand, so a tenth of the hut may stick out."""
    if area(outer) < 1.5 * area(inner):
        return False
    left, top, right, bottom = bounds(inner)
    across, down = _SAMPLES / max(right - left, 1), _SAMPLES / max(bottom - top, 1)
    around, within = (
        filled([((x - left) * across, (y - top) * down) for x, y in points], (_SAMPLES, _SAMPLES))
        for points in (outer, inner)
    )
    return bool((around & within).sum() >= 0.9 * within.sum())


def filled(points: Sequence[Spot], size: tuple[int, int], grown: int = 0) -> np.ndarray:
    """Which pixels are in the polygon, once its edge has moved out by `grown`, or in if that is negative."""
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    pen.polygon(points, fill=1)
    if grown:
        ink, reach = int(grown > 0), abs(grown)
        pen.line([*points, points[0]], fill=ink, width=2 * reach + 1)
        for x, y in points:
            pen.ellipse((x - reach, y - reach, x + reach, y + reach), fill=ink)
    return np.asarray(mask).view(bool)


def path(points: Polygon, origin: Spot = (0, 0)) -> str:
    return "M" + "L".join(f"{x - origin[0]:.0f} {y - origin[1]:.0f}" for x, y in points) + "z"


def _sides(points: Polygon) -> Iterator[tuple[Point, Point]]:
    return zip(points, (*points[1:], points[0]), strict=True)
