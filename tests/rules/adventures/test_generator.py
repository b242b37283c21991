from itertools import product

import pytest

from rules.adventures.check import findings, secret_exits
from rules.adventures.generator import draw_dungeon
from rules.adventures.routes import in_plain_sight
from rules.adventures.shapes import DoorKind
from rules.errors import RuleError
from tests.rules.adventures.plans import scope


def squares(floor, margin=0):
    return product(range(floor.x, floor.x + floor.w + margin), range(floor.y, floor.y + floor.h + margin))


@pytest.mark.parametrize(("rooms", "seeds"), [(3, 30), (4, 20), (7, 20), (12, 15), (40, 4), (300, 1)])
def test_a_dungeon_has_its_rooms_all_joined_and_the_last_is_not_hidden(rooms, seeds):
    for seed in range(seeds):
        adventure = draw_dungeon(rooms, seed)
        floors = [place.floor for place in adventure.places]
        assert findings(adventure, scope(adventure)) == []
        assert sum(not floor.is_corridor for floor in floors) == rooms
        assert (0, 0, DoorKind.WAY_OUT) in [(door.x, door.y, door.kind) for door in floors[0].doors]
        [last] = [place for place in adventure.places if place.floor.last]
        assert last.number in list(in_plain_sight(adventure))[len(in_plain_sight(adventure)) // 2 :]
        with_walls = [square for floor in floors for square in squares(floor, margin=1)]
        assert len(with_walls) == len(set(with_walls))


def test_the_same_size_and_seed_give_the_same_dungeon_and_another_seed_another():
    assert draw_dungeon(12, 5) == draw_dungeon(12, 5)
    assert len({draw_dungeon(12, seed).places for seed in (5, -5, 6, 10**30)}) == 4


def test_a_large_dungeon_has_loops_junctions_and_every_feature():
    adventure = draw_dungeon(40, 1)
    floors = [place.floor for place in adventure.places]
    doors = [door for floor in floors for door in floor.doors]
    assert {door.kind for door in doors} == set(DoorKind)
    assert sum(bool(door.to) for door in doors) // 2 > len(floors) + 2
    assert any(floor.is_corridor and len(floor.doors) > 2 for floor in floors)
    assert all(any(getattr(floor, it) for floor in floors) for it in ("round", "columns", "water"))
    assert 2 <= secret_exits(adventure) <= 8


@pytest.mark.parametrize("rooms", [-1, 2, 301])
def test_a_size_past_the_limits_is_refused(rooms):
    with pytest.raises(RuleError, match="from 3 to 300 rooms"):
        draw_dungeon(rooms, 1)
