import pytest

from campaign.models import Event
from tests.adventures.delving import accepted, refusal, table
from tests.characters.sheet.test_story import picture
from tests.world.maps.test_maps import upload
from tests.world.wiki.test_cues import cues_on
from tests.world.writing import publish
from world.display.shown import on_table
from world.models import Picture
from world.wiki.actions import write_page


def do(gm, cue):
    """Gives the cue's own Event."""
    number = gm.last_event().number + 1
    accepted(gm.post("do_cue", cue=cue))
    return Event.objects.get(number=number)


def undo(gm, event):
    number = gm.last_event().number + 1
    accepted(gm.post("undo", event.number))
    return Event.objects.get(number=number)


@pytest.fixture
def letter(gm):
    return gm.do(write_page, title="Letter", body="Come at dusk.")


def test_undoing_a_reveal_hides_the_page_again_and_redoing_shows_it(gm, player, letter):
    cue = do(gm, "reveal [[Letter]]")
    assert "Come at dusk" in table(player)
    undone = undo(gm, cue)
    assert "Letter" not in table(player)
    assert player.get("page", letter).status_code == 404
    undo(gm, undone)
    assert "Come at dusk" in table(player)


def test_undoing_leaves_a_page_to_those_who_had_it(group, gm, player):
    mine = gm.do(write_page, title="Mine", audience="chosen", chosen=[player.user.pk])
    ours = gm.do(publish, title="Ours")
    for name in ("Mine", "Ours"):
        undo(gm, do(gm, f"reveal {name}"))
        assert on_table(gm.seat).page_id is None
    found = [who.get("page", page).status_code for page in (mine, ours) for who in (player, group.friend)]
    assert found == [200, 404, 200, 200]


def test_undoing_leaves_what_was_put_on_the_table_since(gm, letter):
    cue, other = do(gm, "reveal [[Letter]]"), gm.do(publish, title="Other")
    gm.post("show_page", other)
    undo(gm, cue)
    assert on_table(gm.seat).page_id == other.pk


def test_reveals_among_other_steps_come_in_order_and_are_undone_with_them(group, gm, player, letter):
    chart, before = upload(group, shown=""), gm.seat.now
    cue = do(gm, "reveal [[Letter]]; time 10 minutes; reveal [[Marsh]]")
    assert (on_table(gm.seat).map_id, gm.seat.now > before) == (chart.pk, True)
    assert player.get("page", letter).status_code == player.get("map", chart).status_code == 200
    undo(gm, cue)
    assert (on_table(gm.seat).map_id, gm.seat.now) == (None, before)
    assert player.get("page", letter).status_code == player.get("map", chart).status_code == 404


def test_nothing_is_revealed_if_a_later_step_is_refused(gm, player, letter):
    assert refusal(gm.post("do_cue", cue="reveal [[Letter]]; go [[Pit]]"))
    assert player.get("page", letter).status_code == 404


def test_a_picture_in_a_cue_is_seen_only_while_the_cue_has_it_on_the_table(gm, player):
    markdown = gm.post("upload_picture", picture=picture()).json()["markdown"]
    page = gm.do(
        publish, title="Hall", body=f"A door {{reveal {markdown.replace('Picture', 'Now and then')}}}"
    )
    found = Picture.objects.get()
    assert player.get("picture", found).status_code == 404
    cue = do(gm, *cues_on(gm.get("page", page)))
    assert "Now and then" in table(player)
    assert player.get("picture", found).status_code == 200
    undo(gm, cue)
    assert "Now and then" not in table(player)
    assert player.get("picture", found).status_code == 404
    assert "not among" in refusal(gm.post("do_cue", cue=f"reveal ![](/campaigns/0/pictures/{found.pk}/)"))
