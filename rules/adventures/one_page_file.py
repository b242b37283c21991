"""What a One Page Dungeon file holds, checked, before any of it is made into places."""

import json
import math
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.adventures.limits import LONGEST_ADVENTURE, LONGEST_PLACE, MOST_PLACES
from rules.adventures.markdown_file import too_many_places
from rules.adventures.shapes import Door, DoorKind, Floor, Point
from rules.errors import RuleError

MOST_DOORS = 6_000
# Of columns, and of squares of water.
MOST_MARKS = 50_000
LONGEST_SIDE = 1_000
FARTHEST = 40_000
FOREIGN = "This is not a One Page Dungeon file"


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    ref: str
    at: Point


@dataclass(frozen=True)
class OnePage:
    """`floors` are the rects that are not doorways, as yet with nothing in them."""

    title: str
    story: str
    floors: list[Floor]
    doors: dict[Point, Door]
    notes: list[Note]
    columns: list[Point]
    water: list[Point]


def parsed(text: str) -> Any:
    if len(text) > LONGEST_ADVENTURE:
        raise RuleError(f"A One Page Dungeon file holds up to {LONGEST_ADVENTURE:,} characters.")
    text = text.lstrip("\ufeff").strip()
    if not text.startswith("{"):
        raise RuleError(f"{FOREIGN}: it is not a JSON object. Export the dungeon as JSON.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RuleError(f"The file is cut short or damaged at {where}. Export the dungeon again.") from None
    except (RecursionError, ValueError):
        raise RuleError(f"{FOREIGN}: it is nested too deeply, or has a number that is too long.") from None


def one_page(data: Mapping[str, Any]) -> OnePage:
    for needed in ("rects", "doors"):
        if not isinstance(data, Mapping) or data.get(needed) is None:
            raise RuleError(f'{FOREIGN}: it has no "{needed}".')
    doors: dict[Point, Door] = {}
    for name, each in _listed(data, "doors", MOST_DOORS):
        door = _door(name, each)
        if doors.setdefault((door.x, door.y), door) != door:
            raise RuleError(f"Two doors stand on the square {door.x}, {door.y}.")
    rects = dict.fromkeys(_floor(*each) for each in _listed(data, "rects", MOST_PLACES + MOST_DOORS))
    floors = [each for each in rects if (each.w, each.h) != (1, 1) or (each.x, each.y) not in doors]
    if len(floors) > MOST_PLACES:
        raise too_many_places()
    if not floors:
        raise RuleError("This dungeon has no rooms.")
    return OnePage(
        _words(data, "title", "the file"),
        _words(data, "story", "the file"),
        floors,
        doors,
        [_note(*each) for each in _listed(data, "notes", MOST_DOORS)],
        [_square(*each, nudge=0.5) for each in _listed(data, "columns", MOST_MARKS)],
        [_square(*each) for each in _listed(data, "water", MOST_MARKS)],
    )


def _listed(data: Mapping[str, Any], key: str, most: int) -> list[tuple[str, Mapping[str, Any]]]:
    """Each entry, after what to call it in a message."""
    entries = [] if data.get(key) is None else data[key]
    if not isinstance(entries, list | tuple):
        raise RuleError(f'{FOREIGN}: its "{key}" is not a list.')
    if len(entries) > most:
        raise RuleError(f'A dungeon holds up to {MOST_PLACES:,} places, and up to {most:,} in "{key}".')
    named = [(f'entry {at} of "{key}"', each) for at, each in enumerate(entries, 1)]
    for name, each in named:
        if not isinstance(each, Mapping):
            raise RuleError(f"{FOREIGN}: {name} is not an object.")
    return named


def _floor(name: str, rect: Mapping[str, Any]) -> Floor:
    x, y = (_whole(name, rect, key, -FARTHEST, FARTHEST) for key in "xy")
    w, h = (_whole(name, rect, key, 1, LONGEST_SIDE) for key in "wh")
    return Floor(x, y, w, h, round=rect.get("rotunda") is True and w > 1 < h, last=rect.get("ending") is True)


def _door(name: str, door: Mapping[str, Any]) -> Door:
    x, y = (_whole(name, door, key, -FARTHEST, FARTHEST) for key in "xy")
    dx, dy = (_whole(f'the "dir" of {name}', door.get("dir"), key, -1, 1) for key in "xy")
    if abs(dx) + abs(dy) != 1:
        raise RuleError(f'The "dir" of {name} must be north, south, east or west.')
    return Door(x, y, dx, dy, DoorKind(_whole(name, door, "type", 0, max(DoorKind).value)))


def _note(name: str, note: Mapping[str, Any]) -> Note:
    at = _square(f'the "pos" of {name}', note.get("pos"))
    return Note(_words(note, "text", name), _words(note, "ref", name), at)


def _square(name: str, spot: Any, nudge: float = 0) -> Point:
    x, y = (math.floor(_number(name, spot, key, -FARTHEST, FARTHEST) + nudge) for key in "xy")
    return x, y


def _whole(name: str, entry: Any, key: str, least: int, most: int) -> int:
    value = _number(name, entry, key, least, most)
    if value != int(value):
        raise RuleError(f'In {name}, "{key}" must be a whole number.')
    return int(value)


def _number(name: str, entry: Any, key: str, least: int, most: int) -> float:
    value = entry.get(key) if isinstance(entry, Mapping) else None
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise RuleError(f'In {name}, "{key}" must be a number from {least:,} to {most:,}.')
    return value


def _words(entry: Mapping[str, Any], key: str, name: str) -> str:
    """On one line, without what no database or page can hold."""
    value = "" if entry.get(key) is None else entry[key]
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise RuleError(f'In {name}, "{key}" must be text.')
    if len(words := str(value)) > LONGEST_PLACE:
        raise RuleError(f'In {name}, "{key}" is over {LONGEST_PLACE:,} characters long.')
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs", "Co") else each for each in words)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))
