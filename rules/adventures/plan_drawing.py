"""A floor plan in SVG, in the manner of an inked map."""

from rules.adventures.box_map import draw_boxes
from rules.adventures.chart import Chart, Seen
from rules.adventures.values import Adventure


def draw_plan(adventure: Adventure, seen: Seen | None) -> Chart:
    """With no `seen`, all of it, for the GM."""
    return draw_boxes(adventure, seen)
