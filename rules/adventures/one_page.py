"""A One Page Dungeon file as an adventure with a floor plan."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, count
from operator import xor
from typing import Any

from rules.adventures.floor_words import in_order, name_of, sight_of, wordings
from rules.adventures.markdown_file import checked
from rules.adventures.one_page_file import Note, OnePage, one_page, parsed
from rules.adventures.place_text import WAY_OUT
from rules.adventures.shapes import Door, DoorKind, Floor, Point
from rules.adventures.values import Adventure, Place
from rules.errors import RuleError
from rules.names import MAX_NAME

_KEY = re.compile(r"([0-9]{1,4})[A-Za-z]?")
_MARKUP = re.compile(r"[\\{}\[\]*_~]|^[-+>#=]")
# A backslash does not keep these from opening a hidden passage or code, so they become entities.
_HIDING = re.compile(r"[<`|]|&(?=#?\w+;)|%(?=%)|:(?! )|(?<=:):")


def read_one_page(text: str) -> Adventure:
    return from_one_page(parsed(text))


def from_one_page(data: Mapping[str, Any]) -> Adventure:
    """Until the places are put in order, each floor goes by its position in the file, from 1."""
    page = one_page(data)
    ground = _Ground(page.floors)
    floors = _furnished(page, ground)
    notes = defaultdict(list)
    for note in page.notes:
        notes[ground.at(note.at) or _beside(page.doors.get(note.at), ground)].append(note)
    start = _start(page, ground)
    headings = _headings(floors, _by_distance(floors, start), notes)
    numbers = {0: 0} | {at: number for number, at in enumerate(dict.fromkeys([start, *headings]), 1)}
    places = []
    for at in list(numbers)[1:]:
        doors = tuple(replace(door, to=numbers[door.to]) for door in floors[at].doors)
        text = _text(floors[at], notes[at], headings)
        places.append(Place(numbers[at], headings[at], text, replace(floors[at], doors=doors)))
    intro = _paragraphs(map(_as_text, [page.story, *(note.text for note in notes[0])]))
    title = page.title[:MAX_NAME].strip("# ") or "Untitled dungeon"
    return checked(Adventure(title, intro, tuple(places)))


class _Ground:
    """Which floor holds a square. Each stretch of each axis has a bit for every floor that spans it."""

    def __init__(self, floors: Sequence[Floor]) -> None:
        self._columns = self._axis((each.x, each.w) for each in floors)
        self._rows = self._axis((each.y, each.h) for each in floors)

    def at(self, square: Point) -> int:
        """0 for rock."""
        (xs, across), (ys, down) = self._columns, self._rows
        both = across[bisect_right(xs, square[0])] & down[bisect_right(ys, square[1])]
        return (both & -both).bit_length()

    def sort(self, squares: Iterable[Point]) -> dict[int, list[Point]]:
        held = defaultdict(list)
        for square in sorted(set(squares)):
            held[self.at(square)].append(square)
        return held

    @staticmethod
    def _axis(spans: Iterable[tuple[int, int]]) -> tuple[list[int], list[int]]:
        changes: dict[int, int] = defaultdict(int)
        for bit, (start, length) in enumerate(spans):
            changes[start] ^= 1 << bit
            changes[start + length] ^= 1 << bit
        edges = sorted(changes)
        return edges, list(accumulate((changes[edge] for edge in edges), xor, initial=0))


def _furnished(page: OnePage, ground: _Ground) -> dict[int, Floor]:
    doors = defaultdict(list)
    for door in page.doors.values():
        if ground.at((door.x, door.y)):
            raise RuleError(f"The door at {door.x}, {door.y} stands inside a room, and not in its wall.")
        for facing in (door, replace(door, dx=-door.dx, dy=-door.dy)):
            if at := ground.at((facing.x - facing.dx, facing.y - facing.dy)):
                doors[at].append(_followed(facing, page.doors, ground))
    columns, water = ground.sort(page.columns), ground.sort(page.water)
    return {
        at: replace(
            floor,
            doors=tuple(sorted(doors[at], key=in_order)),
            columns=tuple(columns[at]),
            water=tuple(water[at]),
        )
        for at, floor in enumerate(page.floors, 1)
    }


def _followed(door: Door, doors: Mapping[Point, Door], ground: _Ground) -> Door:
    """Doorways in a row are one way through, which is secret if any of them is."""
    square = door.x, door.y
    while (each := doors.get(square)) and abs(each.dx) == abs(door.dx):
        door = replace(door, kind=each.kind) if each.kind == DoorKind.SECRET else door
        square = square[0] + door.dx, square[1] + door.dy
    return replace(door, to=ground.at(square))


def _beside(door: Door | None, ground: _Ground) -> int:
    """The floor that a door opens into, or else the one that it leaves."""
    if door is None:
        return 0
    return ground.at((door.x + door.dx, door.y + door.dy)) or ground.at((door.x - door.dx, door.y - door.dy))


def _start(page: OnePage, ground: _Ground) -> int:
    ways_in = [page.doors.get((0, 0)), *(it for it in page.doors.values() if it.kind == DoorKind.WAY_OUT)]
    return next(filter(None, (_beside(door, ground) for door in ways_in)), 1)


def _by_distance(floors: Mapping[int, Floor], start: int) -> list[int]:
    order, known = [start], {0, start}
    for at in order:
        for door in floors[at].doors:
            if door.to not in known:
                known.add(door.to)
                order.append(door.to)
    return order + [at for at in floors if at not in known]


def _headings(
    floors: Mapping[int, Floor], order: Sequence[int], notes: Mapping[int, Sequence[Note]]
) -> dict[int, str]:
    """In the order of their keys, and then the corridors that have none."""
    keys: dict[int, tuple[int, str]] = {}
    used = set()
    for at in order:
        for note in notes.get(at, ()):
            if at not in keys and note.ref.lower() not in used and (key := _KEY.fullmatch(note.ref)):
                keys[at] = int(key[1]), note.ref
                used.add(note.ref.lower())
    unkeyed = [at for at in order if at not in keys and (notes.get(at) or not floors[at].is_corridor)]
    following = count(max(keys.values(), default=(0, ""))[0] + 1)
    keys |= {at: (number, str(number)) for at, number in zip(unkeyed, following, strict=False)}
    headings = {at: f"{keys[at][1]}. {name_of(floors[at])}" for at in sorted(keys, key=keys.__getitem__)}
    corridors = (at for at in order if at not in keys)
    return headings | {at: f"Corridor {number}" for number, at in enumerate(corridors, 1)}


def _text(floor: Floor, notes: Sequence[Note], headings: Mapping[int, str]) -> str:
    words, exits = wordings(floor), []
    for door in floor.doors:
        ending = "descended" if door.kind == DoorKind.STAIRS_DOWN else "escaped"
        target = headings[door.to] if door.to else WAY_OUT + ending
        exits.append(f"- [[{target}|{words[door]}]]" + " {secret}" * (door.kind == DoorKind.SECRET))
    sight = "" if floor.is_corridor else f"> {sight_of(floor)}"
    return _paragraphs([sight, *(_as_text(note.text) for note in notes), "\n".join(exits)])


def _as_text(words: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", _HIDING.sub(lambda sign: f"&#{ord(sign[0])};", words))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)


def _paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))
