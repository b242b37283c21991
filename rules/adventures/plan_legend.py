"""What the signs on a floor plan mean, for a map on paper."""

from rules.adventures.floor_words import DOOR_NAMES
from rules.adventures.ink import INK, path
from rules.adventures.plan_drawing import door_signs
from rules.adventures.plan_pieces import door_piece
from rules.adventures.shapes import Door, DoorKind

BOX = "-10 -3 40 26"
_WALLS = path(["M-10 -1h40M-10 21h40"], f'stroke="{INK}" stroke-width="3"')


def legend(for_gm: bool) -> list[tuple[str, str]]:
    """The name of each kind of door, with SVG elements that fit `BOX`."""
    signs = []
    for kind, name in DOOR_NAMES.items():
        door = [door_piece(Door(0, 0, 1, 0, kind))]
        if kind != DoorKind.OPEN and (for_gm or kind != DoorKind.SECRET):
            signs.append(
                (name, _WALLS + (door_signs([], door) if kind == DoorKind.SECRET else door_signs(door, [])))
            )
    return signs
