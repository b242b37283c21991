"""Which of the three kinds of map an adventure has, drawn for the GM or for a party."""

from collections.abc import Sequence
from functools import lru_cache

from adventures.loading import load
from adventures.maps import tiles
from adventures.maps.picture_chart import draw_reached, draw_whole, layout_of, picture_of
from adventures.models import Adventure
from adventures.play.delve import Delve
from campaign.live.memo import shared
from rules.adventures.box_map import draw_boxes
from rules.adventures.chart import Chart, Seen
from rules.adventures.plan_drawing import draw_plan
from rules.adventures.trail import Stride, read_trail


def whole_chart(row: Adventure) -> Chart:
    """For GMs only."""
    _warm(row)
    return _whole_chart(row, row.edition)


def party_chart(delve: Delve) -> Chart:
    """Only what the party has seen."""
    return shared(delve.seat, (Chart, delve.marker.pk), lambda: _party_chart(delve))


def _party_chart(delve: Delve) -> Chart:
    row = delve.marker.run.adventure
    _warm(row)
    return (
        draw_reached(layout, delve)
        if (layout := layout_of(row))
        else _draw(row, delve.seen, read_trail(delve.marker.trail))
    )


@lru_cache(maxsize=16)
def _whole_chart(row: Adventure, edition: str) -> Chart:
    layout, picture = layout_of(row), picture_of(row)
    return draw_whole(layout, picture) if layout and picture else _draw(row, None)


def _warm(row: Adventure) -> None:
    """Whatever brought the picture to this machine, its map is drawn before a piece of it is asked for."""
    if picture := picture_of(row):
        tiles.warm(picture)


def _draw(row: Adventure, seen: Seen | None, trail: Sequence[Stride] = ()) -> Chart:
    adventure = load(row)
    is_plan = any(place.floor for place in adventure.places)
    return draw_plan(adventure, seen) if is_plan else draw_boxes(adventure, seen, trail)
