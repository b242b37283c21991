import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw

from adventures.maps import cutting, tiles
from adventures.maps.charts import party_chart, whole_chart
from adventures.maps.pieces import Layout
from campaign import pictures
from rules.adventures.shapes import Outline
from rules.adventures.values import Adventure, Place
from tests.adventures.delving import accepted, delve, exit_named, go, table
from tests.adventures.maps.painted import (
    BOXES,
    DOOR,
    HALL,
    HUT,
    LOFT,
    STORE,
    VAULT,
    addresses,
    as_upload,
    corners,
    fetched,
    outlined,
    painting,
    tints,
)


@pytest.fixture(autouse=True)
def own_folders(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    cutting._kept.clear()


def find_the_door(gm):
    accepted(gm.post("find_exit", 1, exit=exit_named(gm, "Through the wall")))


def test_no_pixel_of_a_place_or_a_door_comes_before_it_is_reached_or_found(gm, player):
    row = outlined(gm)
    assert player.get("picture", row.picture).status_code == 404
    assert tints(player) == set()
    go(gm, "Into the hut")
    assert tints(player) == {HUT}
    go(gm, "Outside")
    find_the_door(gm)
    assert tints(player) == {HUT, "door"}
    gm.undo()
    assert tints(player) == {HUT}
    go(gm, "Through the wall")
    assert tints(player) >= {HUT, "door", VAULT}
    assert STORE not in tints(player)


def test_a_piece_of_a_large_picture_is_reduced_and_hides_as_much(gm, player):
    row = outlined(gm)
    accepted(gm.post("upload_map_picture", row, picture=as_upload(painting(scale=6))))
    assert [each.shape for each in fetched(player)] == [(900, 1200, 3)]
    assert tints(player) == set()


def test_a_place_inside_an_unreached_one_is_shown_without_it(gm, player):
    row = outlined(gm)
    accepted(gm.post("start_afresh", row))
    accepted(gm.post("enter_adventure", row, place=HUT))
    (hut,) = fetched(player)
    assert tints(player) == {HUT}
    assert hut.shape == (80, 80, 3)
    (alone,) = addresses(player)
    go(gm, "Outside")
    assert addresses(player)[-1] == alone


def test_a_covered_door_looks_like_the_wall_and_floor_beside_it(gm, player):
    row = outlined(gm)
    accepted(gm.post("draw_map_shape", row, place=VAULT))
    (hall,), (left, top, _, _) = fetched(player), BOXES[HALL]
    door = hall[DOOR[1] - top - 6 : -8, DOOR[0] - left - 6 : DOOR[2] - left + 6]
    beside = hall[DOOR[1] - top - 6 : -8, 40:41]
    assert np.ptp(beside) > 150
    assert abs(door - beside).max() < 30


def test_a_wall_runs_on_where_a_secret_rooms_outline_takes_in_half_of_it(gm, player):
    row = outlined(gm)
    accepted(gm.post("draw_map_shape", row, place=VAULT, points=corners((237, 385, 437, 561))))
    (hall,) = fetched(player)
    assert abs(hall[-40:-8, 60:340] - hall[-40:-8, 40:41]).max() < 30


def test_colour_under_transparent_pixels_is_not_sent(gm, player):
    picture = painting().convert("RGBA")
    ImageDraw.Draw(picture).rectangle((330, 150, 450, 300), fill=(255, 0, 0, 0))
    outlined(gm, picture)
    assert tints(player) == set()


def test_an_address_dies_with_the_undo_of_its_move_even_for_a_gm_who_views_as_a_player(group, gm, player):
    row = outlined(gm)
    go(gm, "East")
    opened = addresses(player)
    assert {player.client.get(each)["Cache-Control"] for each in opened} == {"private, no-store"}
    assert group.outsider.client.get(opened[1]).status_code == 404
    gm.undo()
    gm.post("view_as", player.seat.membership)
    assert [it.client.get(each).status_code for it in (player, gm) for each in opened] == [404] * 4
    assert addresses(gm) == addresses(player)
    assert gm.get("map_sample", row, place=STORE).status_code == 403
    assert gm.get("picture", row.picture).status_code == 404


def test_a_partys_map_is_the_same_wherever_its_places_lie_in_a_picture_of_any_size(gm, player):
    def drawn():
        chart = re.search(r'<svg id="chart-base".*<div class="chart-tools">', table(player), re.DOTALL)[0]
        return re.sub("piece=[0-9a-f]{32}", "", chart)

    row = outlined(gm)
    before = drawn()
    accepted(gm.post("upload_map_picture", row, picture=as_upload(painting(scale=2))))
    accepted(gm.post("draw_map_shape", row, place=HALL, points=corners(each + 333 for each in BOXES[HALL])))
    accepted(gm.post("draw_map_shape", row, points=corners((0, 0, 50, 50))))
    assert drawn() == before
    assert "<image" in before


def test_the_gms_and_the_partys_markers_differ_by_one_shift_even_with_no_outline(gm, player):
    row = outlined(gm)
    go(gm, "Into the hut")
    go(gm, "Up")
    whole, own = whole_chart(row).centres, party_chart(delve(player)).centres
    assert list(own) == [HALL, HUT, LOFT]
    assert {(whole[number][0] - x, whole[number][1] - y) for number, (x, y) in own.items()} == {whole[HALL]}


def test_a_place_with_no_outline_stands_where_it_does_whatever_lies_unreached_beside_it():
    def loft_with_the_tower_at(x):
        def square(left):
            return Outline(((left, 0), (left + 50, 0), (left + 50, 50), (left, 50)))

        places = (
            Place(1, "Gate", "- [[Tower]]\n- [[Yard]]", outline=square(0)),
            Place(2, "Tower", "- [[Loft]]", outline=square(x)),
            Place(3, "Yard", "- [[Loft]]", outline=square(100)),
            Place(4, "Loft"),
        )
        return Layout(Adventure("Keep", places=places), (1000, 1000)).centres[4]

    assert loft_with_the_tower_at(300) == loft_with_the_tower_at(800)


@pytest.mark.parametrize("damage", ["missing", "cut short", "scrambled"])
def test_lost_tiles_are_made_again(gm, player, damage):
    row = outlined(gm)
    (before,), kept = fetched(player), pictures.cache_of(gm.campaign.pk, row.picture.name)
    data = kept.read_bytes()
    kept.unlink()
    if damage != "missing":
        kept.write_bytes(data[:999] if damage == "cut short" else data[:700] + bytes(99) + data[799:])
    cutting._kept.clear()
    assert (fetched(player)[0] == before).all()


def test_tiles_are_bounded_outside_the_quota_and_go_with_the_campaign(gm, settings, monkeypatch):
    monkeypatch.setattr(tiles, "MOST_BYTES", 1)
    row = outlined(gm)
    tiles.ready(row.picture).close()
    accepted(gm.post("upload_map_picture", row, picture=as_upload(painting(scale=2))))
    row.refresh_from_db()
    with tiles.in_turn("pictures"):
        tiles._make(row.picture)
    assert [each.stem for each in settings.DATA_DIR.rglob("*.zip")] == [row.picture.name]
    assert not list(settings.MEDIA_ROOT.rglob("*.zip"))
    pictures.remove_all(gm.campaign.pk)
    assert not list(settings.DATA_DIR.rglob("*.zip"))


def test_players_get_plain_shapes_until_a_secret_door_is_covered_or_said_not_to_be_drawn(gm, player):
    row = outlined(gm)
    go(gm, "East")
    earlier = addresses(player)
    accepted(gm.post("draw_map_shape", row, place=HALL, to=VAULT))
    assert (addresses(player), table(player).count('fill="#e6dcc3"')) == ([], 2)
    assert {player.client.get(each).status_code for each in earlier} == {404}
    assert "Players get plain shapes" in gm.get("map_outlines", row).text
    assert np.ptp(np.asarray(Image.open(BytesIO(gm.get("map_sample", row).content)))[..., 0]) < 40
    accepted(gm.post("draw_map_shape", row, place=HALL, to=VAULT, undrawn="on"))
    assert "door" in tints(player)
    assert "plain shapes" not in gm.get("map_outlines", row).text + gm.get("adventure", row).text
    gm.undo()
    assert addresses(player) == []


def test_a_new_picture_may_show_a_door_that_the_old_one_did_not_and_the_gm_is_told(gm, player):
    row = outlined(gm)
    accepted(gm.post("draw_map_shape", row, place=HALL, to=VAULT, undrawn="on"))
    accepted(gm.post("upload_map_picture", row, picture=as_upload(painting(scale=2))))
    accepted(gm.post("start_afresh", row))
    accepted(gm.post("enter_adventure", row))
    assert addresses(player) == []
    assert ["plain shapes" in str(each.reads()) for each in (gm, player)] == [True, False]


def test_no_unreached_place_leaves_a_notch_even_if_an_open_way_leads_to_it(gm, player):
    outlined(gm)
    (hall,) = fetched(player)
    assert (abs(hall - tiles.PAPER).max(axis=2) > 12).all()
