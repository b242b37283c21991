"""A map drawn from the exits alone, as boxes and lines."""

from rules.adventures.chart import Chart, Seen
from rules.adventures.values import Adventure


def draw_boxes(adventure: Adventure, seen: Seen | None) -> Chart:
    """With no `seen`, all of it, for the GM."""
    numbers = list(adventure.by_number if seen is None else seen)
    areas = {number: f"M{at * 6} 0h4v3h-4z" for at, number in enumerate(numbers)}
    centres = {number: (at * 6 + 2.0, 1.5) for at, number in enumerate(numbers)}
    drawing = f'<path d="{"".join(areas.values())}" fill="#fff" stroke="#000" stroke-width=".1"/>'
    return Chart(drawing, (-1, -1, 6 * len(numbers), 5), centres, areas, 0.5)
