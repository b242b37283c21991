"""The lines of a map of boxes: straight where the way is clear, and else round by the gaps."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rules.adventures.box_layout import Link, between
from rules.adventures.chart import Spot
from rules.adventures.ink import FLOOR, INK, RED, arrowhead, ellipse, path
from rules.adventures.shapes import Point

# Half a box, and the distance from one to the next.
HALF = 64, 27
PITCH = 184, 108
_AROUND = (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)
_LANES = 0, 7, -7, 13, -13
_STUB = 17
_PENS = {
    "open": f'stroke="{INK}" stroke-width="2"',
    "secret": f'stroke="{RED}" stroke-width="2" stroke-dasharray="6 5"',
    "cue": f'stroke="{INK}" stroke-width="2.2" stroke-dasharray="0 5"',
}


def spot_of(cell: Point) -> Spot:
    return cell[0] * PITCH[0], cell[1] * PITCH[1]


class Lines:
    def __init__(self, cells: Mapping[int, Point]) -> None:
        self.cells, self.taken = cells, set(cells.values())
        self.strokes: dict[str, list[str]] = {pen: [] for pen in _PENS}
        self.heads: list[str] = []
        self.rings: list[str] = []
        # By each box, how many lines leave it in each direction.
        self.used: dict[Point, Counter[Point]] = defaultdict(Counter)
        self.detours = 0

    def join(self, links: Sequence[Link]) -> None:
        """All are between the same two places. An exit outranks a `go`, and an open one a secret one."""
        exits = [link for link in links if not link.cue]
        first = (exits or links)[0]
        hidden = {link.start for link in exits} - {link.start for link in exits if not link.secret}
        points = self._route(self.cells[first.start], self.cells[first.end])
        pen = "secret" if hidden else "open" if exits else "cue"
        self.strokes[pen].append("M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in points))
        if all(link.start == first.start for link in exits or links):
            self.heads.append(arrowhead(*points[-2:]))

    def stub(self, number: int, hint: Point | None, way_out: bool, secret: bool) -> None:
        """For an exit to somewhere that is not on the map."""
        cell = self.cells[number]
        used = self.used[cell]
        dx, dy = way = hint or min(_AROUND, key=used.__getitem__)
        x, y = spot_of(cell)
        shift = (0, 12, -12, 22, -22)[used[way] % 5]
        x += dx * HALF[0] + (0 if dx else 2 * shift) - (dx * abs(shift) if dx and dy else 0)
        y += dy * HALF[1] + (0 if dy else shift)
        used[way] += 1
        reach = (_STUB + 7 * way_out) / math.hypot(dx, dy)
        tip = x + dx * reach, y + dy * reach
        self.strokes["secret" if secret else "open"].append(f"M{x:.0f} {y:.0f}L{tip[0]:.0f} {tip[1]:.0f}")
        if way_out:
            self.heads.append(arrowhead((x, y), tip))
        else:
            self.rings.append(ellipse(*tip, 4, 4))

    def drawn(self) -> str:
        lines = (path(self.strokes[it], f'fill="none" stroke-linecap="round" {_PENS[it]}') for it in _PENS)
        rings = path(self.rings, f'fill="{FLOOR}" stroke="{INK}" stroke-width="1.6"')
        return "".join([*lines, path(self.heads, f'fill="{INK}" stroke="{INK}"'), rings])

    def _route(self, start: Point, end: Point) -> list[Spot]:
        dx, dy = ((to > at) - (to < at) for at, to in zip(start, end, strict=True))
        (x1, y1), (x2, y2) = spot_of(start), spot_of(end)
        cells = between(start, end)
        if cells is not None and self.taken.isdisjoint(cells):
            self.used[start][dx, dy] += 1
            self.used[end][-dx, -dy] += 1
            part = 1 / max(abs(x2 - x1) / (HALF[0] + 2), abs(y2 - y1) / (HALF[1] + 2))
            across, down = (x2 - x1) * part, (y2 - y1) * part
            return [(x1 + across, y1 + down), (x2 - across, y2 - down)]
        lane = _LANES[self.detours % len(_LANES)]
        self.detours += 1
        return _detour((x1, y1), (x2, y2), (dx, dy), lane)


def _detour(start: Spot, end: Spot, way: Point, lane: int) -> list[Spot]:
    """From a corner of one box, along a gap between rows and one between columns, to one of the other."""
    (x1, y1), (x2, y2), (dx, dy) = start, end, way
    (out_x, out_y), (in_x, in_y) = (dx or 1, dy or -1), (-dx or 1, -dy or -1)
    row, column = y1 + out_y * PITCH[1] / 2 + lane, x2 + in_x * PITCH[0] / 2 + lane
    return [
        (x1 + out_x * HALF[0], y1 + out_y * HALF[1]),
        (x1 + out_x * PITCH[0] / 2 + lane, row),
        (column, row),
        (column, y2 + in_y * PITCH[1] / 2 + lane),
        (x2 + in_x * (HALF[0] + 1), y2 + in_y * (HALF[1] + 1)),
    ]
