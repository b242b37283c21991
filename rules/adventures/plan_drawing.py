"""A floor plan in SVG, in the manner of an inked map. Each layer is one path, however many the rooms."""

import math
from collections.abc import Mapping, Sequence

from rules.adventures import box_map, ink, plan_textures
from rules.adventures.box_lines import PITCH
from rules.adventures.chart import Chart, Seen, Spot, doors_with_exits
from rules.adventures.ink import FLOOR, INK, RED, SHADE, group, path
from rules.adventures.place_text import Exit
from rules.adventures.plan_pieces import SQUARE, DoorPiece, FloorPiece, door_piece, floor_piece, threshold
from rules.adventures.shapes import Floor
from rules.adventures.values import Adventure, Place

_MARGIN = 3 * SQUARE


def draw_plan(adventure: Adventure, seen: Seen | None, on_paper: bool = False) -> Chart:
    """With no `seen`, all of it, for the GM."""
    known = {each.number: adventure.exits(each) for each in adventure.places} if seen is None else seen
    plan = _Plan(known, for_gm=seen is None)
    places = [adventure.by_number[number] for number in known]
    for place in places:
        if place.floor:
            plan.add(adventure, place, place.floor)
    centres = {number: floor.centre for number, floor in plan.floors.items()}
    areas = {number: floor.area for number, floor in plan.floors.items()}
    bounds = [floor.bounds for floor in plan.floors.values()]
    apart = [place for place in places if not place.floor]
    spots = _beside(ink.framed(bounds, _MARGIN), apart)
    for number, spot in spots.items():
        centres[number], areas[number] = box_map.marker_spot(spot), box_map.area(spot)
        bounds.append(box_map.bounds(spot))
        plan.doorless += [(number, way.to) for way in known[number]]
    layers = (
        *plan.layers(on_paper),
        _leaps(plan.doorless, centres),
        box_map.boxes(adventure, spots, plan.for_gm),
        _keys(places, plan.floors) if plan.for_gm else "",
    )
    drawing = group(layers, f'stroke-linejoin="round" {ink.LETTERING}')
    return Chart(drawing, ink.framed(bounds, _MARGIN), centres, areas, ink.MARKER)


class _Plan:
    """What is `known` and nothing else: a door is here only if its exit is."""

    def __init__(self, known: Seen, for_gm: bool) -> None:
        self.known, self.for_gm = known, for_gm
        self.floors: dict[int, FloorPiece] = {}
        self.doors: dict[Spot, DoorPiece] = {}
        self.secret: dict[Spot, DoorPiece] = {}
        self.shapes: list[Floor] = []
        self.thresholds: list[str] = []
        self.onward: list[str] = []
        self.doorless: list[tuple[int, int]] = []

    def add(self, adventure: Adventure, place: Place, floor: Floor) -> None:
        self.floors[place.number] = floor_piece(floor)
        self.shapes.append(floor)
        left: list[Exit] = list(self.known[place.number])
        for door, way in doors_with_exits(adventure, place):
            if way is None or way not in left:
                continue
            left.remove(way)
            piece = door_piece(door)
            self.doors.setdefault(piece.centre, piece)
            if way.secret and self.for_gm:
                self.secret[piece.centre] = piece
            if way.to not in self.known:
                self.onward.append(piece.onward)
            if floor.round:
                self.thresholds.append(threshold(floor, door))
        self.doorless += [(place.number, way.to) for way in left]

    def layers(self, on_paper: bool) -> list[str]:
        floors, doors = self.floors.values(), self.doors.values()
        ground = "".join([*(it.area for it in floors), *(it.area for it in doors), *self.thresholds])
        if not ground:
            return []
        water, columns = "".join(it.water for it in floors), "".join(it.columns for it in floors)
        name = ink.id_of(ground)
        if on_paper and sum(it.w * it.h for it in self.shapes) <= plan_textures.MOST_SQUARES:
            doorways = [Floor(int(x // SQUARE), int(y // SQUARE), 1, 1) for x, y in self.doors]
            textures = plan_textures.as_lines(name, self.shapes + doorways)
        else:
            textures = plan_textures.as_patterns(name, water)
        pools = path([water], 'fill="#cfe2e4" stroke="#4d7583" stroke-width="1.2"')
        use = f'<use href="#{name}"'
        return [
            f'<defs><path id="{name}" d="{ground}"/><clipPath id="{name}-in">{use}/></clipPath></defs>',
            # The floor hides the inner half of its own outline, and every line where two shapes meet.
            f'{textures.rock}{use} fill="none" stroke="{INK}" stroke-width="6"/>{use} fill="{SHADE}"/>',
            f'<g clip-path="url(#{name}-in)">{use} x="3" y="3" fill="{FLOOR}"/>{pools}{textures.floor}</g>',
            path(self.onward, f'fill="{FLOOR}"'),
            path([columns], f'stroke="{INK}" stroke-width="9" stroke-linecap="round"'),
            path([columns], f'stroke="{FLOOR}" stroke-width="5" stroke-linecap="round"'),
            door_signs(
                [it for spot, it in self.doors.items() if spot not in self.secret], [*self.secret.values()]
            ),
        ]


def door_signs(plain: Sequence[DoorPiece], secret: Sequence[DoorPiece]) -> str:
    letters = (ink.lettered(*it.centre, ["S"], 17) for it in secret)
    return (
        path((it.outlined for it in plain), f'fill="{FLOOR}" stroke="{INK}" stroke-width="1.4"')
        + path((it.solid for it in plain), f'fill="{INK}" stroke="{INK}" stroke-width="1.2"')
        + path((it.barred for it in secret), f'stroke="{INK}" stroke-width="2.4"')
        + group(letters, f'fill="{RED}" font-size="17" font-weight="bold" {ink.LETTERING}')
    )


def _beside(box: tuple[float, float, float, float], places: Sequence[Place]) -> dict[int, Spot]:
    """Columns of boxes to the east of the plan, for the places that have no floor."""
    (x, y, width, height), (across, down) = box, PITCH
    rows = max(int(height // down), math.isqrt(len(places)), 1)
    return {
        place.number: (x + width + across * (at // rows) + across // 2, y + down * (at % rows + 1))
        for at, place in enumerate(places)
    }


def _leaps(ways: Sequence[tuple[int, int]], centres: Mapping[int, Spot]) -> str:
    """Dotted arcs for the exits that go through no door."""
    arcs: dict[str, None] = {}
    for start, end in ways:
        if end in centres and end != start:
            (x1, y1), (x2, y2) = sorted((centres[start], centres[end]))
            bend = f"{(x1 + x2) / 2 + (y2 - y1) / 6:.0f} {(y1 + y2) / 2 - (x2 - x1) / 6:.0f}"
            arcs[f"M{x1:.0f} {y1:.0f}Q{bend} {x2:.0f} {y2:.0f}"] = None
    return path(
        arcs, f'fill="none" stroke="{RED}" stroke-width="2" stroke-dasharray="0 5" stroke-linecap="round"'
    )


def _keys(places: Sequence[Place], floors: Mapping[int, FloorPiece]) -> str:
    """A room that has no key has its name."""
    keys, names = [], []
    for place in places:
        if place.floor and place.key:
            keys.append(ink.lettered(*floors[place.number].centre, [place.key], 17))
        elif place.floor and not place.floor.is_corridor:
            lines = ink.wrapped(place.name, 4 * place.floor.w, place.floor.h)
            names.append(ink.lettered(*floors[place.number].centre, lines, 9))
    pen = f'fill="{INK}" stroke="{FLOOR}" stroke-width="6" paint-order="stroke" font-weight="bold"'
    return group([group(keys, 'font-size="17"'), group(names, 'font-size="9"')], pen)
