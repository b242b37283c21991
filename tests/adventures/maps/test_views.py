from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from adventures.prepare.actions import add_adventure
from rules.adventures.generator import draw_dungeon
from rules.adventures.one_page import from_one_page
from tests.adventures.delving import accepted, prepared
from tests.adventures.maps.painted import outlined
from tests.rules.adventures.plans import salt_cellar

SVG = "{http://www.w3.org/2000/svg}"
MILL = """# The "Mill" <&>/
## 1. Yard
> Mud.

A pit. {harm 2d6}

- [[Loft|Climb up]]
- [[Hoard|A loose stone]] {secret}
- [[Hoard|A hatch]] {if lever}
## 2. Loft
> Sacks.
## 3. Hoard
> Silver.
## Table: Wanderers
1-4 A rat
5-6 A miller {fight miller 12}
## Table: Torn
1-2 A rat
5-6 A bat
"""
FOR_PLAYERS = {"for": "players"}


def printed(gm, row, **query):
    return accepted(gm.get("print_adventure", row, **query)).content.decode()


def test_the_adventures_page_leads_to_the_map_and_its_key(gm):
    row = gm.do(add_adventure, from_one_page(salt_cellar()))
    assert gm.url("print_adventure", row) in gm.get("adventure", row).content.decode()
    page = printed(gm, row)
    for words in (
        "The miners left",
        "1. Round hall",
        "A sleeping toad.",
        ">S</text>",
        "Portcullis",
        "(secret)",
    ):
        assert words in page
    assert "Corridor 1" not in page


def test_the_key_has_cues_conditions_and_tables(gm):
    page = printed(gm, prepared(gm, MILL))
    for words in ("2d6 harm", "<bdi>lever</bdi>", "Table: <bdi>Wanderers", "Fight miller 12", "Torn"):
        assert words in page
    assert "hx-post" not in page


def test_the_players_map_has_no_key_and_nothing_that_is_hidden(pool_group):
    gm = pool_group.gm
    row = prepared(gm, MILL)
    for text in (printed(gm, row, **FOR_PLAYERS), gm.get("download_adventure_map", row, **FOR_PLAYERS).text):
        assert "Sacks." in text
        assert not [word for word in ("Yard", "Loft", "Hoard", "Silver", "A pit", "A rat") if word in text]


def test_the_map_downloads_as_an_svg_file(gm):
    response = accepted(gm.get("download_adventure_map", prepared(gm, MILL)))
    assert response["Content-Disposition"] == 'attachment; filename="the-mill-map.svg"'
    drawing = ElementTree.fromstring(response.content)
    assert drawing.find(f"{SVG}title").text == 'The "Mill" <&>/'
    assert {each.text for each in drawing.iter(f"{SVG}text")} == {"1. Yard", "2. Loft", "3. Hoard"}


@pytest.mark.parametrize("route", ["print_adventure", "download_adventure_map"])
def test_a_player_may_have_neither_version(gm, player, route):
    row = prepared(gm, MILL)
    assert {player.get(route, row, **query).status_code for query in ({}, FOR_PLAYERS)} == {403}


def test_a_longer_key_takes_no_more_queries(gm):
    small, large = (gm.do(add_adventure, draw_dungeon(rooms, 1)) for rooms in (3, 30))
    assert gm.queries("print_adventure", small) == gm.queries("print_adventure", large)


def test_a_picture_is_inside_the_gms_download_and_never_on_the_players_map(gm):
    row = outlined(gm)
    assert row.picture.get_absolute_url() in printed(gm, row)
    image = ElementTree.fromstring(gm.get("download_adventure_map", row).content).find(f"{SVG}image")
    assert Image.open(BytesIO(b64decode(image.get("href").partition(",")[2]))).size == (900, 640)
    assert "<image" not in printed(gm, row, **FOR_PLAYERS)
    assert "<image" not in gm.get("download_adventure_map", row, **FOR_PLAYERS).text


def test_a_large_plan_is_printed_whole_and_then_sheet_by_sheet(gm):
    small, large = (gm.do(add_adventure, draw_dungeon(rooms, 1)) for rooms in (3, 80))
    assert "Sheet A1" not in printed(gm, small)
    assert printed(gm, large).count('<use href="#whole-map"/>') > 1
