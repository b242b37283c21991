import pytest

from adventures.prepare.actions import add_adventure
from campaign.models import Membership
from rules.adventures.markdown_file import read_markdown
from tests.adventures.delving import entered, go, prepared, table
from tests.world.pictures.test_pictures import seen_by, upload
from world.wiki.actions import write_page

CAVE = "# Cave\n\n{intro}\n\n## Mouth\n\n- [[Hall|On]]\n\n## Hall\n\n{hall}\n\n## Table: Finds\n\n{row}"


def cave(intro="", hall="", row="Bones"):
    return CAVE.format(intro=intro, hall=hall, row=row)


@pytest.mark.parametrize("where", ["intro", "hall", "row", "map"])
def test_a_picture_in_an_adventure_is_in_use_and_every_gm_sees_it(gm, player, friend, where):
    markdown, found = upload(gm)
    Membership.objects.filter(user=friend.user).update(role="gm")
    assert seen_by(found, friend) == [False]
    if where == "map":
        gm.do(add_adventure, read_markdown(cave()), found)
    else:
        prepared(gm, cave(**{where: markdown}))
    assert seen_by(found, friend, player) == [True, False]
    assert gm.post("delete_picture", found).status_code == 422


def test_players_see_a_picture_that_is_read_aloud_until_the_move_is_undone(group, gm, player):
    markdown, found = upload(gm)
    entered(gm, cave(hall=f"> {markdown}"))
    player.do(write_page, title="A guess", body=markdown)
    assert seen_by(found, player) == [False]
    go(gm, "On")
    assert f'src="{found.address}?size=wide"' in table(player)
    assert f'src="{found.address}"' not in table(player)
    assert seen_by(found, player, group.spectator, group.outsider) == [True, True, False]
    assert "no-store" in player.get("picture", found, v=found.name[:12])["Cache-Control"]
    gm.undo()
    assert seen_by(found, player) == [False]


@pytest.mark.parametrize("hall", ["{}", "> Dark. :::secret {} :::", "> Dark.\n{}"])
def test_a_picture_in_the_gms_notes_stays_hidden_in_a_place_that_is_reached(gm, player, hall):
    markdown, found = upload(gm)
    entered(gm, cave(hall=hall.format(markdown)))
    go(gm, "On")
    assert seen_by(found, player) == [False]
    assert found.address not in table(player)


def test_an_adventure_does_not_open_a_players_private_picture(gm, player, friend):
    markdown, found = upload(player)
    player.do(write_page, title="Plans", body=markdown, audience="private")
    entered(gm, cave(hall=f"> {markdown}"))
    go(gm, "On")
    assert seen_by(found, gm, friend) == [False, False]
