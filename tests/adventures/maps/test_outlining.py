import pytest

from adventures.loading import load
from adventures.maps.secret_ways import secret_ways
from rules.adventures.companion import Companion, read_companion, spots_of, write_companion
from rules.adventures.shapes import Cover
from tests.adventures.delving import accepted, prepared, refusal, table
from tests.adventures.maps.painted import (
    HALL,
    KEEP,
    STORE,
    VAULT,
    addresses,
    as_upload,
    corners,
    outlined,
    painting,
)
from tests.cast import game_tables


def now(row):
    row.refresh_from_db()
    return load(row)


def test_a_picture_of_another_size_stretches_outlines_and_covers_and_undo_puts_them_back(gm):
    row = outlined(gm)
    before = now(row)
    accepted(gm.post("upload_map_picture", row, picture=as_upload(painting().resize((1800, 320)))))
    hall = now(row).by_number[HALL].outline
    assert (hall.points[0], hall.covers[0].points[0]) == ((274, 56), (622, 190))
    gm.undo()
    assert (now(row), row.picture.width) == (before, 900)


def test_a_shape_for_no_place_makes_one_and_one_undo_removes_both(pool_group):
    gm = pool_group.gm
    row = outlined(gm)
    accepted(gm.post("draw_map_shape", row, points=corners((-20, 600, 100, 700))))
    new = now(row).places[-1]
    assert (new.heading, new.outline.points) == ("6. Room", ((0, 600), (100, 600), (100, 640), (0, 640)))
    gm.undo()
    assert len(now(row).places) == 5
    accepted(gm.post("draw_map_shape", row, name="<b>Pit", points=corners((0, 0, 90, 90))))
    assert "&lt;b&gt;Pit</text>" in table(gm)


def test_a_door_is_listed_once_and_keeps_its_cover_while_either_side_is_outlined(gm):
    row = outlined(gm)
    accepted(gm.post("draw_map_shape", row, place=HALL, points=corners((1, 1, 99, 99))))
    accepted(gm.post("draw_map_shape", row, place=HALL))
    assert [bool(each.points) for each in secret_ways(now(row))] == [True]
    assert "No cover" not in gm.get("map_outlines", row).text
    accepted(gm.post("draw_map_shape", row, place=HALL, to=VAULT))
    assert "Secret doors: 1 to cover" in gm.get("map_outlines", row).text


def test_a_bad_shape_is_refused_with_its_cause_and_changes_nothing(gm, player):
    row, square = outlined(gm), corners((0, 0, 50, 50))
    before = game_tables()
    for given, cause in [
        ({"place": HALL, "points": "1,1 2,2"}, "3 to 200 corners"),
        ({"place": HALL, "points": "1,1 " * 201}, "3 to 200 corners"),
        ({"points": corners((1000, 0, 1100, 50))}, "off the picture"),
        ({"place": 99, "points": square}, "no longer there"),
        ({"place": HALL, "to": STORE, "points": square}, "no longer secret"),
        ({"place": HALL, "points": square, "on": row.picture_id + 1}, "has been changed"),
        ({}, "Draw a shape"),
    ]:
        assert cause in refusal(gm.post("draw_map_shape", row, **given))
    assert player.post("draw_map_shape", row, place=HALL).status_code == 403
    assert game_tables() == before


def test_a_secret_door_with_no_cover_is_among_the_things_to_mend(gm):
    row = outlined(gm)
    assert "Secret door with no cover" not in gm.get("adventure", row).text
    accepted(gm.post("draw_map_shape", row, place=HALL, to=VAULT))
    assert "Secret door with no cover" in gm.get("adventure", row).text


def test_a_door_that_is_not_drawn_stays_so_in_the_adventures_file(gm):
    row = outlined(gm)
    accepted(gm.post("draw_map_shape", row, place=HALL, to=VAULT, undrawn="on"))
    spots = read_companion(write_companion(Companion(places=spots_of(now(row))))).places
    assert spots[0].outline.covers == (Cover(VAULT, ()),)


def test_a_shape_needs_a_picture(gm):
    row = prepared(gm, KEEP)
    assert "Upload a picture" in refusal(gm.post("draw_map_shape", row, points=corners((0, 0, 50, 50))))


def test_an_undo_that_brings_back_a_deleted_picture_leaves_a_map_of_boxes(gm, player):
    row = outlined(gm)
    accepted(gm.post("remove_map_picture", row))
    removal = gm.last_event()
    accepted(gm.post("delete_picture", row.picture))
    gm.undo(removal)
    assert addresses(player) == addresses(gm) == []
    assert "Use a picture as the map" in gm.get("map_outlines", row).text


@pytest.fixture(autouse=True)
def own_folders(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
