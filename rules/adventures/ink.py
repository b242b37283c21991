"""The colours, the shapes and the lettering that drawn maps share."""

import math
import textwrap
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from unicodedata import east_asian_width

from rules.adventures.chart import Spot

INK = "#2a2018"
RED = "#96281b"
FLOOR = "#fffdf7"
SHADE = "#ddd4c0"
LETTERING = 'font-family="Georgia,\'Times New Roman\',serif" text-anchor="middle"'
MARKER = 9
# Left, top, right and bottom.
Bounds = tuple[float, float, float, float]


def id_of(data: str) -> str:
    """For a path that is used again. Two maps on one page must not take each other's."""
    return f"map-{zlib.crc32(data.encode()):x}"


def path(pieces: Iterable[str], attributes: str) -> str:
    """Nothing if there is nothing to draw."""
    data = "".join(pieces)
    return f'<path d="{data}" {attributes}/>' if data else ""


def group(elements: Iterable[str], attributes: str) -> str:
    inside = "".join(elements)
    return f"<g {attributes}>{inside}</g>" if inside else ""


def rectangle(x: float, y: float, w: float, h: float) -> str:
    """Clockwise, as is `ellipse`, so that shapes which overlap fill as one."""
    return f"M{x:.0f} {y:.0f}h{w:.0f}v{h:.0f}h{-w:.0f}z"


def ellipse(x: float, y: float, across: float, down: float) -> str:
    arc = f"a{across:g} {down:g} 0 1 1 "
    return f"M{x - across:.0f} {y:.0f}{arc}{2 * across:g} 0{arc}{-2 * across:g} 0z"


def arrowhead(start: Spot, tip: Spot) -> str:
    length = math.dist(start, tip) or 1
    dx, dy = (tip[0] - start[0]) / length, (tip[1] - start[1]) / length
    barb = f"l{4 * dy - 11 * dx:.1f} {-4 * dx - 11 * dy:.1f}"
    return f"M{tip[0]:.0f} {tip[1]:.0f}{barb}l{-8 * dy:.1f} {8 * dx:.1f}z"


def framed(bounds: Sequence[Bounds], margin: int) -> tuple[float, float, float, float]:
    """The x, y, width and height that hold them all."""
    lefts, tops, rights, bottoms = zip(*bounds or [(0, 0, 0, 0)], strict=True)
    left, top = min(lefts) - margin, min(tops) - margin
    return left, top, max(rights) + margin - left, max(bottoms) + margin - top


def lettered(x: float, y: float, lines: Sequence[str], size: int) -> str:
    """Lines of anyone's text, centred on a spot."""
    top = y + size * (0.35 - 0.55 * (len(lines) - 1))
    return "".join(
        f'<text x="{x:.0f}" y="{top + 1.1 * size * at:.0f}">{escape(line, quote=False)}</text>'
        for at, line in enumerate(lines)
    )


@lru_cache(maxsize=4096)
def wrapped(words: str, width: int, lines: int) -> tuple[str, ...]:
    """The first of them that fit, without the characters that XML cannot hold."""
    words = "".join(each if each.isprintable() else " " for each in words)
    if any(east_asian_width(each) in "WF" for each in words):
        width = width // 2
    elif words.isupper():
        width = width * 3 // 4
    every = textwrap.wrap(" ".join(words.split()), width)
    if len(every) > lines:
        every[lines - 1] = every[lines - 1].rstrip(".,;:") + "…"
    return tuple(every[:lines])
