"""What a party may see of a picture: a piece for each place that it has reached, less what is hidden."""

import math
from dataclasses import dataclass, field, replace

from adventures.maps import polygons
from adventures.maps.centres import centres
from adventures.maps.polygons import Box, Polygon
from adventures.maps.secret_ways import uncovered
from rules.adventures.chart import Seen, Spot
from rules.adventures.values import Adventure
from rules.lazy import cached_property

# A larger piece is cut from a smaller copy of the picture, which bounds its time and memory.
MOST_PIXELS = 3_000_000
REDUCTIONS = (1, 2, 4, 8)
# Scaling and lossy coding spread a colour this far, in the pixels of the copy that is cut.
BLEED = 4
PLAIN = (0xE6, 0xDC, 0xC3)


@dataclass(frozen=True)
class Hole:
    """An unreached place or a cover, but for the reached places inside it that are `spared`.

    It is painted like what lies beside it, since a blank would give away its place and size.
    """

    points: Polygon
    spared: tuple[Polygon, ...] = ()


@dataclass(frozen=True)
class Piece:
    """It stays on the server. `box` holds the outline, and lies on whole pixels of the reduced copy.

    One that lies inside another place is `inset`: it leaves its rim to that, and so is the same whether
    or not that has been reached. A `plain` one has no pixel of the picture.
    """

    points: Polygon
    box: Box
    reduction: int
    inset: bool = False
    holes: tuple[Hole, ...] = ()
    plain: bool = False


@dataclass(frozen=True)
class Layout:
    """The outlines of one edition, and which of them touch. `size` is the picture's."""

    adventure: Adventure
    size: tuple[int, int]
    outlines: dict[int, Polygon] = field(default_factory=dict)
    # Each shape's box, its place, where the door under it leads if it is a cover, and its corners.
    _shapes: list[tuple[Box, int, int | None, Polygon]] = field(default_factory=list)
    _nearby: dict[int, tuple[Piece, list[tuple[int, int | None, Polygon]]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for place in self.adventure.places:
            if outline := place.outline:
                self.outlines[place.number] = polygons.clamped(outline.points, self.size)
                covers = ((it.to, it.points) for it in outline.covers if it.points)
                for to, points in [(None, outline.points), *covers]:
                    kept = polygons.clamped(points, self.size)
                    self._shapes.append((polygons.bounds(kept), place.number, to, kept))

    @cached_property
    def centres(self) -> dict[int, Spot]:
        return centres(self.adventure, self.outlines)

    @cached_property
    def plain(self) -> bool:
        """It holds for every place, since one plain shape among pictures would show where to search."""
        return bool(uncovered(self.adventure))

    def pieces(self, seen: Seen) -> dict[int, Piece]:
        known = {way.to for exits in seen.values() for way in exits}
        return {number: self._piece(number, seen, known) for number in seen if number in self.outlines}

    def _piece(self, number: int, seen: Seen, known: set[int]) -> Piece:
        if self.plain:
            return replace(_whole(self.outlines[number]), plain=True)
        whole, nearby = self._around(number)
        reached = [points for other, to, points in nearby if to is None and other in seen]
        holes = []
        # The first holes are painted with the most care, so places that the party knows of come last.
        for other, to, points in sorted(nearby, key=lambda each: each[0] in known):
            if to is None and other not in seen:
                spared = tuple(each for each in reached if polygons.encloses(points, each))
                holes.append(Hole(points, spared))
        covers = (Hole(it) for at, to, it in nearby if to is not None and not self._found(at, to, seen))
        return replace(whole, holes=(*covers, *holes))

    def _around(self, number: int) -> tuple[Piece, list[tuple[int, int | None, Polygon]]]:
        if number not in self._nearby:
            whole = _whole(self.outlines[number])
            margin = (BLEED + 1) * whole.reduction
            touching = [each[1:] for each in self._shapes if polygons.meet(whole.box, each[0], margin)]
            others = [each for each in touching if each[:2] != (number, None)]
            beside = [it for it in others if it[1] is not None or not polygons.encloses(it[2], whole.points)]
            self._nearby[number] = replace(whole, inset=beside != others), beside
        return self._nearby[number]

    def _found(self, number: int, to: int, seen: Seen) -> bool:
        """From either side. A plain exit does not count while there is a secret one beside it."""
        exits = self.adventure.exits(self.adventure.by_number[number])
        secret = any(way.secret and way.to == to for way in exits)
        return any(way.to == to and way.secret == secret for way in seen.get(number, ())) or any(
            way.to == number and way.secret for way in seen.get(to, ())
        )


def _whole(points: Polygon) -> Piece:
    left, top, right, bottom = polygons.bounds(points)
    pixels = (right - left + 1) * (bottom - top + 1)
    by = next((each for each in REDUCTIONS if pixels <= MOST_PIXELS * each**2), REDUCTIONS[-1])
    left, top = left // by * by, top // by * by
    # No picture is so large, but an archive may say that it is.
    width, height = (min(max(math.ceil(each / by), 1), 6000) for each in (right - left, bottom - top))
    height = min(height, 2 * MOST_PIXELS // width)
    return Piece(points, (left, top, left + width * by, top + height * by), by)
