from io import BytesIO

from delvekeep.archive import import_campaign
from tests.adventures.delving import accepted, table
from tests.cast import Person
from tests.delvekeep.archive.test_archive import exported
from tests.world.maps.test_maps import upload
from world.maps.actions import place_pin


def test_a_map_is_on_the_table_live_with_the_pins_that_each_may_see(group, gm, player):
    chart = upload(group)
    gm.do(place_pin, chart, "Ford", 10, 20, secret=False)
    gm.do(place_pin, chart, "Hideout", 30, 40)
    assert "css/map.css" not in table(player)
    assert gm.url("show_map", chart) in gm.get("map", chart).text
    assert player.post("show_map", chart).status_code == 403
    accepted(gm.post("show_map", chart))
    assert chart.image_url in table(player)
    assert [name in table(player) for name in ("Ford", "Hideout")] == [True, False]
    assert 'class="map-pin secret"' in table(gm)
    at = gm.last_event().number
    gm.post("mark_party", chart, 1, x=55, y=66)
    assert 'class="map-pin party" x="55.00%"' in table(player, after=at)
    gm.post("put_away")
    assert chart.image_url not in table(player)


def test_a_secret_map_is_shown_only_by_revealing_it_and_leaves_when_hidden_again(group, gm, player):
    chart = upload(group, shown="")
    assert "Marsh (secret)" in gm.get("show").text
    for refused in (gm.post("show", map=chart.pk), gm.post("show_map", chart)):
        assert "reveal" in refused.json()["errors"]
    assert "Marsh" not in table(player)
    accepted(gm.post("show", map=chart.pk, reveal="on"))
    assert chart.image_url in table(player)
    gm.post("share_map", chart)
    assert "Marsh" not in table(player)
    gm.post("share_map", chart, on="on")
    assert chart.image_url not in table(player)


def test_a_shown_map_goes_into_an_archive_and_leaves_the_table_when_deleted(group, gm):
    chart = upload(group)
    gm.post("show_map", chart)
    there = Person(gm.user, import_campaign(gm.user, BytesIO(exported(gm))))
    gm.post("delete_map", chart)
    assert ["map-shown" in table(each) for each in (there, gm)] == [True, False]
