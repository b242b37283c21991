"""Giving an adventure a picture for its map, and marking its places and secret doors on that."""

from collections.abc import Callable
from dataclasses import replace

from adventures.loading import load
from adventures.maps import polygons, tiles
from adventures.maps.picture_chart import picture_of
from adventures.maps.polygons import Polygon
from adventures.maps.secret_ways import secret_ways
from adventures.models import Adventure
from adventures.prepare.actions import add_place, rewrite
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from rules.adventures import values
from rules.adventures.shapes import Cover, Outline
from world.models import Picture

# In square pixels. Anything less is a slip of the hand.
LEAST_AREA = 16


@gm_only
def set_picture(act: ActionContext, row: Adventure, picture: Picture) -> None:
    """Outlines are stretched from the old picture's size to the new one's, which may show more doors."""
    old, adventure = row.picture or picture, load(row)

    def scaled(points: Polygon) -> Polygon:
        across, down = picture.width / old.width, picture.height / old.height
        return _within(picture, tuple((round(x * across), round(y * down)) for x, y in points))

    def stretched(place: values.Place) -> Outline | None:
        was = place.outline
        return was and Outline(
            scaled(was.points), tuple(Cover(it.to, scaled(it.points)) for it in was.covers if it.points)
        )

    row.picture = picture
    rewrite(act, row, _outlined(adventure, stretched), f"The GM gives “{row}” a picture for its map.")
    tiles.warm(picture)


@gm_only
def remove_picture(act: ActionContext, row: Adventure) -> None:
    if row.picture is None:
        raise Refusal(f"“{row}” has no picture.")
    row.picture = None
    line = f"The GM removes the picture of “{row}”, and its outlines."
    rewrite(act, row, _outlined(load(row), lambda place: None), line)


@gm_only
def outline(act: ActionContext, row: Adventure, number: int, points: Polygon | None) -> None:
    """With no `points`, it is cleared. Its covers pass to their other sides, where those are outlined."""
    adventure = load(row)
    place = _place(adventure, number)
    covers = place.outline.covers if place.outline else ()
    if points:
        changed = {number: Outline(_checked(row, points), covers)}
        line = f"The GM outlines {place} in “{row}”."
        rewrite(act, row, _outlined(adventure, lambda it: changed.get(it.number, it.outline)), line)
        return

    def without(other: values.Place) -> Outline | None:
        passed = tuple(Cover(number, each.points) for each in covers if each.to == other.number)
        kept = None if other is place else other.outline
        return kept and replace(kept, covers=kept.covers + passed)

    rewrite(act, row, _outlined(adventure, without), f"The GM clears the outline of {place} in “{row}”.")


@gm_only
def outline_new_place(act: ActionContext, row: Adventure, points: Polygon, name: str = "") -> None:
    """With no name, it takes the next key."""
    places = load(row).places
    key = max([len(places), *(int(each.key) for each in places if each.key.isdigit())]) + 1
    outline(act, row, add_place(act, row, name or f"{key}. Room").number, points)


@gm_only
def cover(act: ActionContext, row: Adventure, number: int, to: int, points: Polygon | None) -> None:
    """It hides the door from both sides. Empty `points` say that it is not drawn, and None clears it."""
    adventure, door = load(row), {number, to}
    way = next((each for each in secret_ways(adventure) if {each.place.number, each.to} == door), None)
    if way is None:
        raise Refusal("That way is no longer secret, or no longer there.")
    holder = way.holder
    if holder is None:
        raise Refusal(f"Outline {way.place} first. Then cover its secret door.")
    other_side = way.to if holder is way.place else way.place.number
    added = () if points is None else (Cover(other_side, points and _checked(row, points)),)

    def covered(place: values.Place) -> Outline | None:
        was = place.outline
        others = tuple(each for each in was.covers if {place.number, each.to} != door) if was else ()
        return was and replace(was, covers=others + (added if place is holder else ()))

    line = f"The GM {'covers' if points else 'uncovers'} a secret door of {way.place} in “{row}”."
    if points == ():
        line = f"The GM marks a secret door of {way.place} in “{row}” as not drawn."
    rewrite(act, row, _outlined(adventure, covered), line)


def _place(adventure: values.Adventure, number: int) -> values.Place:
    if number not in adventure.by_number:
        raise Refusal("That place is no longer there.")
    return adventure.by_number[number]


def _checked(row: Adventure, points: Polygon) -> Polygon:
    picture = picture_of(row)
    if picture is None:
        raise Refusal("Upload a picture first.")
    if polygons.area(kept := _within(picture, points)) < LEAST_AREA:
        raise Refusal("That shape is too small, crosses itself or is off the picture. Draw it again.")
    return kept


def _within(picture: Picture, points: Polygon) -> Polygon:
    return polygons.clamped(points, (picture.width, picture.height))


def _outlined(
    adventure: values.Adventure, shape: Callable[[values.Place], Outline | None]
) -> values.Adventure:
    return replace(adventure, places=tuple(replace(each, outline=shape(each)) for each in adventure.places))
