"""Which of a floor plan's doors lead to where the party has been. Its own map shows as much."""

from adventures.play.delve import Delve
from rules.adventures import routes
from rules.adventures.chart import doors_with_exits

BACK, KNOWN = "leads back", "been there"


def bearings(delve: Delve, came_from: int) -> dict[int, str]:
    """By the position of an exit among all of its place's."""
    adventure, place, found = delve.adventure, delve.place, {}
    doors = [way for _, way in doors_with_exits(adventure, place)] if place.floor else []
    reached = set(delve.marker.reached)
    for position, way in enumerate(adventure.exits(place)):
        if way in doors and way.to in reached:
            route = routes.run_on(adventure, place, way, delve.open_exits)
            if all(each.floor and each.number in reached for each in route):
                found[position] = BACK if route[-1].number == came_from else KNOWN
    return found
