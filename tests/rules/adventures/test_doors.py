import pytest

from rules.adventures.chart import doors_with_exits
from rules.adventures.shapes import Door, DoorKind, Floor
from rules.adventures.values import Adventure, Place

SECRET, PLAIN = Door(3, 0, 1, 0, DoorKind.SECRET, 2), Door(3, 2, 1, 0, DoorKind.DOOR, 2)


@pytest.mark.parametrize(
    ("text", "wordings"),
    [
        ("- [[B|Panel]] {secret}\n- [[B|Door]]", ["Panel", "Door"]),
        ("- [[B|Door]]\n- [[B|Panel]] {secret}", ["Panel", "Door"]),
        ("- [[B|Door]]", [None, "Door"]),
        ("- [[B|Panel]] {secret}", ["Panel", None]),
        ("- [[B|Panel]]\n- [[B|Door]]", ["Panel", "Door"]),
    ],
)
def test_no_edit_draws_an_open_way_where_the_secret_door_is(text, wordings):
    room = Place(1, "A", text, Floor(0, 0, 3, 3, (SECRET, PLAIN)))
    paired = doors_with_exits(Adventure("", places=(room, Place(2, "B"))), room)
    assert [way and way.wording for _, way in paired] == wordings
