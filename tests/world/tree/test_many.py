import pytest

from campaign.models import Showing
from tests.world.tree.growing import ids, plant, plant_many, titles
from tests.world.writing import publish, read, reveal
from world import access
from world.models import Link, Page
from world.tree import many
from world.wiki.actions import write_page


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(many, "PAGES_IN_A_STEP", 6)
    monkeypatch.setattr("campaign.engine.perform.PAUSE_BETWEEN_STEPS", 0)


def known(person):
    return set(access.pages(person.seat).values_list("title", flat=True))


def test_a_branch_is_shown_in_one_line_without_what_was_unticked_or_secret(gm, player):
    town = plant(gm, "Town", audience="gms", body="Busy. ||Nightshade||")
    houses = plant_many(gm, [f"House {number}" for number in range(14)], town, "gms")
    plant(gm, "Cellar", houses[0], "gms")
    plant(gm, "Diary", town, "private", author=gm.user)
    asked = {"pages": ids(town), "but": ids(houses[0]), "inside": "on", "audience": "everyone"}
    preview = gm.get("share_pages", preview=1, **asked).text
    assert "Shows 14 pages. Secret passages in them stay hidden." in preview
    assert "Leaves alone 1 page of your private notes." in preview
    before = len(gm.reads())
    assert player.post("share_pages", **asked).status_code == 403
    gm.post("share_pages", **asked)
    assert known(player) == {"Town", *(each.title for each in houses[1:])}
    assert (
        gm.reads()[before:]
        == player.reads()[-1:]
        == ["Revealed: “Town”, “House 1”, “House 2” and 11 more pages."]
    )
    assert read(player, town) == "Busy."
    assert [each.audience for each in access.revisions(player.seat, houses[-1])] == ["everyone"]


def test_hiding_many_withdraws_their_names_and_quotations_and_clears_the_table(gm, player, friend):
    pages = [
        gm.do(publish, title=f"Mill{number}", body="||Nightshade||", tags=["mill"]) for number in range(7)
    ]
    gm.do(publish, title="Town")
    reveal(gm, pages[-1])
    gm.post("show_page", pages[-1])
    assert Showing.objects.filter(page_id=pages[-1].pk).exists()
    at = gm.last_event().number
    gm.post("share_pages", every=1, tag="mill", audience="chosen", chosen=[friend.user.pk])
    assert (known(player), len(known(friend))) == ({"Town"}, 8)
    assert "Mill" not in str(player.reads())
    assert "Nightshade" in str(friend.reads())
    assert not Showing.objects.filter(page_id=pages[-1].pk).exists()
    assert "withdrawn" in gm.last_event().topics
    assert gm.last_event().number == at + 2
    gm.post("share_pages", every=1, audience="gms")
    assert not [word for word in ("Mill", "Nightshade", "Town") if word in str(friend.reads())]
    assert known(friend) == set()


def test_showing_many_ties_the_links_that_waited_for_them(gm, player):
    pages = [gm.do(write_page, title=title) for title in ("Vessa", "Marl")]
    song = player.do(write_page, title="Song", body="[[Vessa]] and [[Marl]]")
    gm.post("share_pages", pages=ids(*pages), audience="everyone")
    assert {each.target for each in Link.objects.filter(page=song)} == {f"page:{each.pk}" for each in pages}


def test_deleting_a_branch_keeps_what_was_unticked_and_the_players_private_notes(gm, player):
    world = plant(gm, "World")
    wrong = gm.do(publish, title="Wrong", parent=world)
    notes = plant_many(gm, [f"Note {number}" for number in range(8)], wrong)
    plant(gm, "Diary", notes[-1], "private", author=player.user)
    gm.post("delete_pages", pages=ids(wrong), but=ids(notes[0]), inside="on", withdraw="on")
    assert titles(player, world) == ["Diary", "Note 0"]
    assert "Wrong" not in str(player.reads())
    assert gm.reads()[-1] == "Deleted: “Wrong”, “Note 1”, “Note 2” and 5 more pages."
    assert not wrong.revisions.exists()


def test_the_kind_is_set_for_the_ticked_pages_alone_if_asked(gm, pool_group):
    jobs = plant_many(gm, ["Rats", "Bell"])
    plant(gm, "Clue", jobs[0])
    elsewhere = plant(pool_group.gm, "Elsewhere")
    gm.post("set_kind_of_pages", pages=f"{jobs[0].pk}-{jobs[1].pk},{elsewhere.pk}", kind="quest")
    assert set(Page.objects.filter(kind="quest", status="open")) == set(jobs)
