import re
from io import BytesIO

import pytest
from django.contrib.staticfiles.finders import find
from PIL import Image

from campaign import pictures
from rules.clock import DAY, HOUR
from tests.cast import gather
from tests.characters.sheet.test_story import picture
from tests.world.writing import publish
from world.display.backdrop import DRAWINGS, Backdrop, drawing_for, drawn_from
from world.models import Picture
from world.wiki.actions import write_page


def heading_of(person, **query):
    return re.search(r'id="backdrop".*?</header>', person.get("table", **query).text, re.DOTALL)[0]


def uploaded(gm, **given):
    return gm.post("upload_picture", picture=picture(**given)).json()["markdown"]


@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_a_scene_reaches_an_open_table_and_stays_under_a_handout(group, game):
    cast = gather("2", game)
    assert "scenes/road" in heading_of(cast.player)
    at, queries = cast.gm.last_event().number, cast.gm.queries("table")
    assert cast.player.post("set_table_scene", title="Mine").status_code == 403
    cast.gm.post("set_table_scene", title="The <b>market</b>", line="Rain on the awnings.")
    news = heading_of(cast.player, after=at)
    assert "The &lt;b&gt;market" in news and "Rain on the awnings." in news and "scenes/town" in news
    assert cast.gm.queries("table") == queries
    cast.gm.post("show_page", cast.gm.do(publish, title="Letter", body="Come."))
    cast.gm.post("put_away")
    assert "Rain on the awnings." in heading_of(cast.player)


def test_a_scenes_picture_is_seen_and_kept_until_another_takes_its_place(gm, player):
    gm.post("set_table_scene", title="The door", picture=picture())
    found = Picture.objects.get()
    gm.post("set_table_scene", title="The open door", drawing="keep")
    assert found.address in heading_of(player)
    assert player.get("picture", found).status_code == 200
    assert "in use" in gm.post("delete_picture", found).text
    gm.post("set_table_scene", drawing="camp")
    assert "scenes/camp" in heading_of(player)
    assert player.get("picture", found).status_code == 404


def test_a_secret_page_gives_its_open_picture_and_nothing_else(gm, player):
    shown = uploaded(gm)
    hidden = gm.do(write_page, title="Lair", body=f":::secret {shown} :::", audience="gms")
    assert "page" in gm.post("set_table_scene", page=hidden.pk).json()["errors"]
    page = gm.do(write_page, title="Hemlock Hall", body=shown, audience="gms")
    gm.post("set_table_scene", page=page.pk)
    assert Picture.objects.get().address in heading_of(player)
    assert "Hemlock" not in player.get("table").text


@pytest.mark.slow
def test_a_large_picture_is_sent_reduced_and_its_copy_goes_with_it(gm, settings):
    uploaded(gm, size=(3200, 400))
    found = Picture.objects.get()
    sent = [b"".join(gm.get("picture", found, size=size).streaming_content) for size in ("wide", "")]
    assert [Image.open(BytesIO(each)).size for each in sent] == [(1600, 200), (3200, 400)]
    cache = pictures.cache_of(found.campaign_id, found.name).parent
    assert list(cache.iterdir())
    gm.post("delete_picture", found)
    assert not list(cache.iterdir())


def test_the_hour_lights_only_what_is_out_of_doors():
    lights = [Backdrop("road", DAY + hour * HOUR).light for hour in (2, 6, 12, 19, 22)]
    assert lights == ["night", "dawn", "day", "dusk", "night"]
    assert Backdrop("cave", 2 * HOUR).light == Backdrop("cave", 12 * HOUR).light


def test_whole_words_choose_the_drawing():
    assert drawing_for("Trees crowd the path through the WOOD.", "road") == "forest"
    assert drawing_for("A wooden spinning top.", "road") == "road"


@pytest.mark.parametrize(
    ("words", "drawing"),
    [
        ("Pillars march away into black water.", "flooded"),
        ("Six people stand in the stalls. A steel door is in the north wall.", "hall"),
        ("A goblin behind a counter made of a coffin lid asks a toll.", "stores"),
        ("Skulls are stacked to the roof.", "crypt"),
        ("Water runs between the trees.", "forest"),
        ("A bare passage.", "dungeon"),
    ],
)
def test_what_is_read_aloud_chooses_the_kind_of_room(words, drawing):
    assert drawn_from(words, 0).drawing == drawing


def test_places_of_one_kind_are_seen_from_different_angles():
    seen = [drawn_from(f"A door{', and a door' * more}.", 0) for more in range(30)]
    assert len({(each.frame, each.mirrored) for each in seen}) == 6


def test_every_drawing_has_its_file():
    assert all(find(Backdrop(name, 0).file) for name in DRAWINGS)


def test_a_lull_lists_only_the_quests_that_its_reader_may_know(gm, player):
    gm.do(publish, title="Find the bell", kind="quest", status="open")
    gm.do(write_page, title="Betray the abbot", kind="quest", status="open", audience="gms")
    told = player.get("table_story").text
    assert "Find the bell" in told and "Betray" not in told
    assert "Betray" in gm.get("table_story").text
