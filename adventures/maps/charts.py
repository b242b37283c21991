"""Which of the three kinds of map an adventure has, drawn for the GM or for a party."""

from functools import lru_cache

from adventures.loading import load
from adventures.models import Adventure
from adventures.play.delve import Delve
from campaign.live.memo import shared
from rules.adventures.box_map import draw_boxes
from rules.adventures.chart import Chart, Seen
from rules.adventures.plan_drawing import draw_plan


def whole_chart(row: Adventure) -> Chart:
    """For GMs only."""
    return _whole_chart(row, row.edition)


def party_chart(delve: Delve) -> Chart:
    """Only what the party has seen."""
    return shared(delve.seat, (Chart, delve.marker.pk), lambda: _draw(delve.marker.run.adventure, delve.seen))


@lru_cache(maxsize=16)
def _whole_chart(row: Adventure, edition: str) -> Chart:
    return _draw(row, None)


def _draw(row: Adventure, seen: Seen | None) -> Chart:
    adventure = load(row)
    return (draw_plan if any(place.floor for place in adventure.places) else draw_boxes)(adventure, seen)
