"""The secret doors of a map that is a picture, and whether each is safe from players' eyes."""

from dataclasses import dataclass

from adventures.maps import polygons
from adventures.maps.polygons import Polygon
from rules.adventures import values
from rules.adventures.check import Finding

UNCOVERED = (
    "Players get plain shapes in place of the picture until each secret door is covered or marked Not drawn, "
    "under Outline the map."
)


@dataclass(frozen=True)
class SecretWay:
    """A secret door, once for both of its sides. `beyond` is None for a way out.

    `points` is None until it is covered, and empty if the GM has said that the picture does not show it.
    """

    place: values.Place
    to: int
    beyond: values.Place | None
    points: Polygon | None

    @property
    def holder(self) -> values.Place | None:
        """Whichever side has an outline."""
        return next((each for each in (self.place, self.beyond) if each and each.outline), None)

    @property
    def area(self) -> str:
        return polygons.path(self.points) if self.points else ""


def secret_ways(adventure: values.Adventure) -> list[SecretWay]:
    """With any cover that has outlived its exit, so that it can be cleared."""
    found: dict[frozenset[int], SecretWay] = {}
    for place in adventure.places:
        covers = {each.to: each.points for each in place.outline.covers} if place.outline else {}
        secret = (way.to for way in adventure.exits(place) if way.secret and (way.to or way.ending))
        for to in [*secret, *covers]:
            door = frozenset((place.number, to))
            if door not in found or to in covers:
                found[door] = SecretWay(place, to, adventure.by_number.get(to), covers.get(to))
    return list(found.values())


def uncovered(adventure: values.Adventure) -> list[Finding]:
    """Only the GM can tell whether the picture draws a door, so until then it is taken to."""
    bare = (way for way in secret_ways(adventure) if way.holder and way.points is None)
    return [Finding("uncovered", way.place, way.place.name, UNCOVERED) for way in bare]
