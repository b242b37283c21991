from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from tests.invariants.filled_form import FilledForm
from world.models import Link, Map, Page, PartyMark, Pin
from world.wiki.actions import write_page


def upload(group, shown="on"):
    file = BytesIO()
    Image.new("RGB", (40, 30), "tan").save(file, "PNG")
    group.gm.post("add_map", name="Marsh", picture=SimpleUploadedFile("m.png", file.getvalue()), shown=shown)
    return Map.objects.get()


def test_a_secret_map_and_its_picture_are_absent_until_revealed(group):
    chart = upload(group, shown="")
    assert group.player.get("map", chart).status_code == 404
    assert group.player.client.get(chart.image_url).status_code == 404
    assert "Marsh" not in group.player.get("maps").text + str(group.player.reads())
    group.gm.post("share_map", chart, on="on")
    assert "Marsh" in group.player.get("maps").text
    assert group.player.client.get(chart.image_url).status_code == 200


def test_players_get_neither_a_secret_pin_nor_a_link_to_a_secret_page(group):
    chart, page = upload(group), group.gm.do(write_page, title="Smugglers", audience="gms")
    group.gm.post("place_pin", chart, label="Hoard", x=1, y=2)
    group.gm.post("place_pin", chart, label="Old mill", x=3, y=4, page_id=page.pk, shown="on")
    assert all(each in group.gm.get("map", chart).text for each in ("Hoard", page.get_absolute_url()))
    for query in ({}, {"after": 0}):
        seen = group.player.get("map", chart, **query).text + str(group.player.reads())
        assert "Old mill" in seen
        assert not any(each in seen for each in ("Hoard", "Smugglers", page.get_absolute_url()))


@pytest.mark.parametrize("x", ["nan", "101", "-1", ""])
def test_a_pin_stays_on_the_picture(group, x):
    assert group.gm.post("place_pin", upload(group), label="Mill", x=x, y=5).status_code == 422


def test_only_a_gm_moves_a_party_and_it_has_one_mark(group):
    chart = upload(group)
    group.gm.post("mark_party", chart, 1, x=1, y=2)
    group.gm.post("mark_party", chart, 1, x=30, y=40)
    assert group.player.post("mark_party", chart, 1, x=5, y=5).status_code == 403
    assert list(PartyMark.objects.values_list("x", "y")) == [(30, 40)]


def test_the_setting_is_one_event_with_no_loose_link_and_is_never_doubled(group):
    before = group.gm.last_event().number
    group.gm.post("add_setting")
    assert group.gm.post("add_setting").status_code == 422
    assert group.gm.last_event().number == before + 1
    assert (Page.objects.count(), Map.objects.count(), Pin.objects.count()) == (23, 1, 10)
    kinds = {target.split(":")[0] for target in Link.objects.values_list("target", flat=True)}
    assert kinds == {"page", "god", "monster"}


@pytest.mark.parametrize(("game", "maps"), [("tnt", 1), ("pool", 0)])
def test_a_new_campaign_gets_the_setting_once_if_its_game_has_one(group, game, maps):
    fields = FilledForm(group.gm.client.get(reverse("new_campaign")).text.partition("<main")[2]).fields
    for _ in range(2):
        group.gm.client.post(
            reverse("new_campaign"), fields | {"name": "Second", "game": game, "setting": "on"}
        )
    assert Map.objects.count() == maps
