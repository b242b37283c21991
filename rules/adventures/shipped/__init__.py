"""The adventures that come with Delvekeep. Each is Markdown, with any floor plan in TOML beside it."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

from rules.adventures.markdown_file import read_markdown
from rules.adventures.shapes import Door, DoorKind, Floor, Point
from rules.adventures.values import Adventure


@cache
def shipped(name: str) -> Adventure:
    folder = files(__name__)
    adventure = read_markdown((folder / f"{name}.md").read_text("utf-8"))
    plan = folder / f"{name}.toml"
    return _laid_out(adventure, tomllib.loads(plan.read_text("utf-8"))) if plan.is_file() else adventure


def _laid_out(adventure: Adventure, plan: Mapping[str, Any]) -> Adventure:
    drawn = {place.number: plan["places"][place.key] for place in adventure.places}
    owners = {square: number for number, room in drawn.items() for square in _squares(room["at"])}

    def floor(number: int) -> Floor:
        room = drawn[number]
        x, y, w, h = room["at"]
        doors = tuple(_doors(number, plan["doors"], owners))
        columns = tuple((across, down) for across, down in room.get("columns", ()))
        water = tuple(square for pool in room.get("water", ()) for square in _squares(pool))
        return Floor(x, y, w, h, doors, columns, water, room.get("round", False), room.get("last", False))

    return replace(adventure, places=tuple(replace(it, floor=floor(it.number)) for it in adventure.places))


def _doors(number: int, doors: Sequence[tuple[int, int, str]], owners: Mapping[Point, int]) -> Iterator[Door]:
    for (x, y, kind), (dx, dy) in product(doors, ((0, -1), (1, 0), (0, 1), (-1, 0))):
        if owners.get((x - dx, y - dy)) == number:
            yield Door(x, y, dx, dy, DoorKind[kind.upper()], owners.get((x + dx, y + dy), 0))


def _squares(rectangle: Sequence[int]) -> Iterator[Point]:
    x, y, w, h = rectangle
    return product(range(x, x + w), range(y, y + h))
