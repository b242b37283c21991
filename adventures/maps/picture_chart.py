"""A map that is a picture, as SVG: the whole of it for the GM, and the pieces reached for a party."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from statistics import median

from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.html import escape
from django.utils.text import Truncator

from adventures.loading import load
from adventures.maps import polygons
from adventures.maps.pieces import BLEED, PLAIN, Layout, Piece
from adventures.maps.polygons import Polygon
from adventures.models import Adventure
from adventures.play.delve import Delve
from campaign.live.memo import shared
from rules.adventures import values
from rules.adventures.chart import Chart, Spot
from world.models import Picture

_HALO = 'fill="none" stroke-width="4" vector-effect="non-scaling-stroke"'
_LINES = 'fill="none" stroke-width="2" vector-effect="non-scaling-stroke"'
_WORDS = 'font-family="sans-serif" font-weight="700" text-anchor="middle" paint-order="stroke"'


def picture_of(row: Adventure) -> Picture | None:
    """An undo may bring back one whose file has been deleted."""
    return row.picture if row.picture and row.picture.name else None


def layout_of(row: Adventure) -> Layout | None:
    """Until a place is outlined, the map is drawn as if there were no picture."""
    picture = picture_of(row)
    layout = picture and _layout(row, row.edition, (picture.width, picture.height))
    return layout if layout and layout.outlines else None


def party_pieces(delve: Delve, layout: Layout) -> dict[str, tuple[int, Piece]]:
    """Each with its place's number, by a name that only the server can work out."""
    row, marker = delve.marker.run.adventure, delve.marker

    def named() -> dict[str, tuple[int, Piece]]:
        pieces = layout.pieces(delve.seen).items()
        return {_name(marker.pk, row.picture_id, number, it): (number, it) for number, it in pieces}

    return shared(delve.seat, (Piece, marker.pk), named)


def draw_whole(layout: Layout, picture: Picture) -> Chart:
    unit, centres = _unit(layout.outlines.values()), layout.centres
    areas = _areas(layout, centres, (0, 0), unit)
    stand_ins = _stand_ins(layout, areas)
    keys = _keys(layout.adventure, centres, unit)
    corners = [(0, 0), layout.size, *_around(centres.values(), 3 * unit)]
    return Chart(_marked(layout.adventure, picture) + stand_ins + keys, _box(corners), centres, areas, unit)


def draw_for_outlining(adventure: values.Adventure, picture: Picture) -> Chart:
    """Its box and unit are the picture's, so that the view keeps still as outlines come and go."""
    outlines = {place.number: place.outline.points for place in adventure.places if place.outline}
    centres = {number: polygons.middle(points) for number, points in outlines.items()}
    drawing = _marked(adventure, picture) + _keys(adventure, centres, _unit(outlines.values()))
    areas = {number: polygons.path(outlines[number]) for number in _largest_first(outlines)}
    unit = max(picture.width, picture.height) / 200
    return Chart(drawing, _box([(0, 0), (picture.width, picture.height)], 4 * unit), centres, areas, unit)


def draw_reached(layout: Layout, delve: Delve) -> Chart:
    """Every figure in it is measured from the first place reached, and made from reached places alone."""
    reached, everywhere = delve.marker.reached, layout.centres
    x, y = origin = everywhere[reached[0]] if reached else (0, 0)
    centres = {number: (everywhere[number][0] - x, everywhere[number][1] - y) for number in reached}
    pieces = party_pieces(delve, layout)
    unit = _unit(piece.points for _, piece in pieces.values())
    areas = _areas(layout, centres, origin, unit)
    address = reverse("map_piece", args=[delve.seat.campaign.pk, delve.party.number])
    drawn, corners = {}, _around([(0, 0), *centres.values()], 2 * unit)
    for count, (name, (number, piece)) in enumerate(pieces.items()):
        left, top, right, bottom = piece.box
        corners += [(left - x, top - y), (right - x, bottom - y)]
        drawn[number] = _drawn(piece, f"piece-{count}", f"{address}?piece={name}", origin)
    drawing = "".join(drawn[number] for number in areas if number in drawn) + _stand_ins(layout, areas)
    return Chart(drawing, _box(corners, unit), centres, areas, unit)


def _drawn(piece: Piece, name: str, address: str, origin: Spot) -> str:
    """With an id, a live update leaves it in place, and the browser does not fetch it again."""
    (left, top, right, bottom), area = piece.box, polygons.path(piece.points, origin)
    if piece.plain:
        return f'<path d="{area}" fill="#{bytes(PLAIN).hex()}"/><path d="{area}" stroke="#2a2018" {_LINES}/>'
    if piece.inset:
        rim = f'stroke="#000" stroke-width="{2 * (BLEED + 2) * piece.reduction}"'
        kind, edge = "mask", f'<mask id="{name}-edge"><path d="{area}" fill="#fff" {rim}/></mask>'
    else:
        kind, edge = "clip-path", f'<clipPath id="{name}-edge"><path d="{area}"/></clipPath>'
    return (
        f'<g id="{name}">{edge}<image href="{address}" x="{left - origin[0]}" y="{top - origin[1]}" '
        f'width="{right - left}" height="{bottom - top}" {kind}="url(#{name}-edge)"/></g>'
    )


@lru_cache(maxsize=16)
def _layout(row: Adventure, edition: str, size: tuple[int, int]) -> Layout:
    return Layout(load(row), size)


@lru_cache(maxsize=4096)
def _name(marker: int, picture: int, number: int, piece: Piece) -> str:
    return salted_hmac("map piece", repr((marker, picture, number, piece)), algorithm="sha256").hexdigest()[
        :32
    ]


def _marked(adventure: values.Adventure, picture: Picture) -> str:
    outlines = [place.outline for place in adventure.places if place.outline]
    places = "".join(polygons.path(each.points) for each in outlines)
    covers = "".join(polygons.path(it.points) for each in outlines for it in each.covers if it.points)
    return (
        f'<image href="{picture.get_absolute_url()}" width="{picture.width}" height="{picture.height}"/>'
        f'<path d="{places}{covers}" stroke="#fff" {_HALO}/>'
        f'<path d="{places}" stroke="#96281b" {_LINES}/>'
        f'<path d="{covers}" stroke="#3f4a94" stroke-dasharray="5 3" {_LINES}/>'
    )


def _keys(adventure: values.Adventure, centres: Mapping[int, Spot], unit: float) -> str:
    """Above the middle, where no marker stands on them."""
    places = ((adventure.by_number[number], spot) for number, spot in centres.items())
    keys = "".join(
        f'<text x="{x}" y="{y - 1.2 * unit:.0f}">{escape(_key(place))}</text>' for place, (x, y) in places
    )
    ink = f'fill="#96281b" stroke="#fff" stroke-width="{unit / 3:.1f}" stroke-linejoin="round"'
    return f'<g font-size="{1.5 * unit:.1f}" {ink} {_WORDS}>{keys}</g>'


def _key(place: values.Place) -> str:
    return place.key or Truncator(place.name).chars(16)


def _areas(layout: Layout, centres: Mapping[int, Spot], origin: Spot, unit: float) -> dict[int, str]:
    """The largest come first, so that a place inside another can be picked."""
    outlines = {number: layout.outlines[number] for number in centres if number in layout.outlines}
    areas = {number: polygons.path(outlines[number], origin) for number in _largest_first(outlines)}
    side = round(3 * unit)
    squares = {
        number: f"M{x - side / 2} {y - side / 2}h{side}v{side}h-{side}z"
        for number, (x, y) in centres.items()
        if number not in outlines
    }
    return areas | squares


def _stand_ins(layout: Layout, areas: Mapping[int, str]) -> str:
    squares = "".join(area for number, area in areas.items() if number not in layout.outlines)
    dashes = f'<path d="{squares}" stroke="#2a2018" stroke-dasharray="4 3" {_LINES}/>'
    return f'<path d="{squares}" fill="#fbf6e9" fill-opacity=".8"/>{dashes}' if squares else ""


def _largest_first(outlines: Mapping[int, Polygon]) -> list[int]:
    return sorted(outlines, key=lambda number: -polygons.area(outlines[number]))


def _unit(outlines: Iterable[Polygon]) -> float:
    sides = [math.sqrt(polygons.area(points)) for points in outlines]
    return max(round(median(sides) / 9), 2) if sides else 20


def _around(spots: Iterable[Spot], reach: float) -> list[Spot]:
    return [(x + way, y + way) for x, y in spots for way in (-reach, reach)]


def _box(corners: Iterable[Spot], margin: float = 0) -> tuple[float, float, float, float]:
    xs, ys = zip(*corners, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
