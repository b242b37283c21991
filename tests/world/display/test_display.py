import pytest

from tests.cast import gather
from tests.characters.sheet.test_story import picture
from tests.world.writing import publish
from world.models import Picture
from world.wiki.actions import write_page

BODY = "Come at dusk. :::secret Bring hemlock. :::"


@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_a_shown_page_reaches_an_open_table_without_its_secrets(group, game):
    cast = gather("2", game)
    page = cast.gm.do(publish, title="Letter", body=BODY)
    at = cast.gm.last_event().number
    cast.gm.post("show_page", page)
    news = cast.player.get("table", after=at).text
    assert "Come at dusk" in news
    assert "hemlock" not in news
    assert "hemlock" in cast.gm.get("table").text
    assert cast.player.post("put_away").status_code == cast.player.post("show_page", page).status_code == 403
    cast.gm.post("put_away")
    assert "Come at dusk" not in cast.player.get("table").text


def test_a_secret_page_is_shown_only_by_revealing_it_and_leaves_when_hidden_again(gm, player):
    page = gm.do(write_page, title="Letter", body=BODY, audience="gms")
    assert "Reveal and show" in gm.get("show_page", page).text
    assert "reveal" in gm.post("show", page=page.pk).json()["errors"]
    assert "Letter" not in player.get("table").text
    gm.post("show_page", page, reveal="on")
    assert "Come at dusk" in player.get("table").text
    gm.do(write_page, page, audience="gms")
    assert "Come at dusk" not in player.get("table").text


def test_a_picture_is_seen_while_it_is_on_the_table(gm, player):
    assert "page" in gm.post("show").json()["errors"]
    gm.post("show", picture=picture(), caption="The door")
    found = Picture.objects.get()
    assert found.address in player.get("table").text
    assert player.get("picture", found).status_code == 200
    gm.post("put_away")
    assert player.get("picture", found).status_code == 404


def test_a_shown_page_costs_the_table_one_query(gm, player):
    page = gm.do(publish, title="Letter", body=BODY)
    bare = player.queries("table")
    gm.post("show_page", page)
    assert player.queries("table") == bare + 1
