"""A floor in words: its name, what those who enter see, and its exits."""

from collections import defaultdict

from rules.adventures.shapes import Door, DoorKind, Floor

FEET = 10
WALLS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
DOOR_NAMES = {
    DoorKind.OPEN: "passage",
    DoorKind.DOOR: "door",
    DoorKind.NARROW: "narrow arch",
    DoorKind.WAY_OUT: "way out",
    DoorKind.PORTCULLIS: "portcullis",
    DoorKind.DOUBLE: "double door",
    DoorKind.SECRET: "secret door",
    DoorKind.STEEL: "steel door",
    DoorKind.STAIRS_DOWN: "stairs down",
    DoorKind.STEPS: "steps",
}
_SIDES = {1: [""], 2: ["on the left", "on the right"], 3: ["on the left", "in the middle", "on the right"]}


def name_of(floor: Floor) -> str:
    if floor.is_corridor:
        return "Corridor"
    features = (
        (floor.round, "round"),
        (bool(floor.columns), "pillared"),
        (_is_flooded(floor), "flooded"),
        (floor.last, "inner"),
        (floor.w * floor.h >= 45, "great"),
        (floor.w * floor.h <= 9, "small"),
    )
    return f"{next((word for holds, word in features if holds), '')} {_noun(floor)}".strip().capitalize()


def sight_of(floor: Floor) -> str:
    short, long = sorted((floor.w * FEET, floor.h * FEET))
    if floor.round:
        shape = f"A round {_noun(floor)}, {long:,} feet across."
    else:
        size = f"{long:,} feet square" if short == long else f"{short:,} feet by {long:,}"
        shape = f"A {_noun(floor)}, {size}."
    columns = {0: "", 1: "A column holds up the roof."}.get(len(floor.columns), "Columns hold up the roof.")
    water = "Water covers most of the floor." if _is_flooded(floor) else "Water lies on part of the floor."
    return " ".join(filter(None, (shape, columns, water if floor.water else "")))


def in_order(door: Door) -> tuple[int, int]:
    """Clockwise from the north wall, which is from left to right for someone who faces each."""
    return list(WALLS).index((door.dx, door.dy)), door.y * door.dx - door.x * door.dy


def wordings(floor: Floor) -> dict[Door, str]:
    """No door's words depend on a secret door other than itself."""
    words, walls = {}, defaultdict(list)
    for door in sorted(floor.doors, key=in_order):
        if door.kind == DoorKind.SECRET:
            words[door] = _worded(door, _along_wall(floor, door))
        else:
            walls[door.dx, door.dy].append(door)
    for doors in walls.values():
        sides = _SIDES.get(len(doors)) or [f"number {at + 1} from the left" for at in range(len(doors))]
        words |= {door: _worded(door, side) for door, side in zip(doors, sides, strict=True)}
    return words


def _worded(door: Door, side: str) -> str:
    return f"{WALLS[door.dx, door.dy].capitalize()} {DOOR_NAMES[door.kind]}" + (f", {side}" if side else "")


def _along_wall(floor: Floor, door: Door) -> str:
    length, before = (floor.h, door.y - floor.y) if door.dx else (floor.w, door.x - floor.x)
    left = before if door.dx - door.dy > 0 else length - 1 - before
    if length == 1:
        return ""
    named = {0: "at the left end", length - 1: "at the right end", (length - 1) / 2: "in the middle"}
    return named.get(left, f"{left * FEET:,} feet from the left")


def _noun(floor: Floor) -> str:
    short, long = sorted((floor.w, floor.h))
    if long >= 2 * short + 1:
        return "gallery"
    return "hall" if short * long >= 25 else "chamber" if short * long >= 15 else "room"


def _is_flooded(floor: Floor) -> bool:
    return 2 * len(floor.water) > floor.w * floor.h
