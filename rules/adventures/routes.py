"""Which exits are open, and the ways through bare corridors."""

from collections import deque
from collections.abc import Callable, Collection, Sequence

from rules.adventures.chart import Seen
from rules.adventures.conditions import Facts
from rules.adventures.place_text import Exit
from rules.adventures.values import Adventure, Place

OpenExits = Callable[[Place], Sequence[Exit]]


def is_open(way: Exit, found: Collection[int], facts: Facts) -> bool:
    """`found` holds the places to which a secret way from this one is known, with 0 for a way out."""
    if way.problem or (way.secret and way.to not in found):
        return False
    return way.condition is None or way.condition.holds(facts)


def run_on(adventure: Adventure, start: Place, way: Exit, open_from: OpenExits) -> list[Place]:
    """Through the exit, and along bare corridors until there is something to read or to choose."""
    route = [start, adventure.by_number[way.to]]
    while route[-1].is_bare_corridor:
        onward = [each for each in open_from(route[-1]) if each.to != route[-2].number]
        if len(onward) != 1 or onward[0].ending or adventure.by_number[onward[0].to] in route:
            break
        route.append(adventure.by_number[onward[0].to])
    return route[1:]


def beyond(adventure: Adventure, start: Place, junction: Place, open_from: OpenExits) -> list[Place]:
    """The places that a junction's bare corridors lead to, other than back."""
    came = _search(
        adventure, junction, open_from, lambda place: place.is_bare_corridor and place is not start
    )
    ends = (adventure.by_number[number] for number in came)
    return [place for place in ends if not place.is_bare_corridor and place is not start]


def route_to(
    adventure: Adventure, start: Place, goal: Place, open_from: OpenExits, known: Collection[int]
) -> list[Place]:
    """The fewest steps, passing only bare corridors and `known` places. Empty if there is no such way."""
    came = _search(adventure, start, open_from, lambda place: place.is_bare_corridor or place.number in known)
    route, number = [], goal.number
    while number in came and number != start.number:
        route.append(adventure.by_number[number])
        number = came[number]
    return route[::-1]


def in_plain_sight(adventure: Adventure) -> Seen:
    """All that a party would see which found no secret exit and met no condition."""

    def plain(place: Place) -> list[Exit]:
        return [way for way in adventure.exits(place) if not (way.secret or way.condition or way.problem)]

    came = _search(adventure, adventure.places[0], plain, lambda _: True)
    return {number: plain(adventure.by_number[number]) for number in came}


def _search(
    adventure: Adventure, start: Place, open_from: OpenExits, passable: Callable[[Place], bool]
) -> dict[int, int]:
    """By each place that can be come to, the one before it."""
    came, waiting = {start.number: start.number}, deque([start])
    while waiting:
        place = waiting.popleft()
        for way in open_from(place):
            if way.to and way.to not in came:
                came[way.to] = place.number
                waiting.extend(filter(passable, [adventure.by_number[way.to]]))
    return came
