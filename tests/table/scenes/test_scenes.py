import re

import pytest

from campaign.awaited.waits import waiting_for
from campaign.log import search
from campaign.models import Event, SideScene
from campaign.notices import discord_messages
from characters.models import PendingRoll, PendingSkillTest
from plumbing.words import Query
from table.scenes import actions
from tests.adventures.delving import accepted, refusal
from tests.characters.pool.company import travellers
from tests.characters.pool.test_play import STEALTH
from tests.delvekeep.archive.test_archive import exported, folders, imported  # noqa: F401
from tests.table.story.reading import read, story
from world.journal.recap_draft import draft

TITLE = "Under the mill"


def seats(*people):
    return [each.seat.membership.pk for each in people]


def opened(group):
    accepted(group.gm.post("open_scene", title=TITLE, people=seats(group.player)))
    return group.gm.last_event().number


@pytest.fixture
def scene(group):
    return opened(group)


def everything(person):
    pages = [person.get(route).text for route in ("story", "table", "log", "whole_log", "campaign")]
    last = person.seat.campaign.last_event
    return " ".join([*pages, person.get("search", q="gear").text, draft(person.seat, 1, last, last)])


def test_others_learn_nothing_of_it(group, gm, player, friend, scene):
    accepted(player.post("chat", text="A gearwheel turns.", scene=scene))
    accepted(player.post("chat", text="/r 2d6 # gearwheel", scene=scene))
    accepted(player.post("chat", text="@friend would love this.", scene=scene))
    assert not waiting_for(friend.seat.membership)
    accepted(player.post("roll", expression="1d6 # gearwheel", scene=scene))
    for insider in (gm, player):
        assert read(insider, scene=scene).count("gearwheel") == 3
        assert f"Side scene: {TITLE}</option>" in insider.get("table").text
    assert not re.search("gearwheel|the mill", everything(friend) + everything(group.spectator))
    events = Event.objects.filter(number__gte=scene)
    assert not [line for each in events for line in discord_messages.chosen(each, discord_messages.TOPICS)]
    assert friend.get("story", scene=scene).status_code == 404
    for route in ("scene_people", "close_scene", "show_scene"):
        assert (friend.post(route, scene).status_code, player.post(route, scene).status_code) == (404, 403)
    no_such = refusal(friend.post("chat", text="Hello?", scene=scene + 1))
    assert refusal(friend.post("chat", text="Hello?", scene=scene)) == no_such
    accepted(gm.post("view_as", *seats(friend)))
    assert not re.search("gearwheel|the mill", everything(gm))


def test_each_reads_what_was_said_while_they_were_in_it(gm, player, friend, scene):
    gm.post("chat", text="First.", scene=scene)
    accepted(gm.post("scene_people", scene, people=seats(friend)))
    gm.post("chat", text="Second.", scene=scene)
    assert re.findall("First|Second", read(player, scene=scene)) == ["First"]
    assert re.findall("First|Second", read(friend, scene=scene)) == ["Second"]
    assert "no longer open to you" in refusal(player.post("chat", text="Wait!", scene=scene))
    assert "player is not in this side scene" in refusal(gm.post("chat", text="/w player Psst", scene=scene))
    accepted(gm.post("close_scene", scene))
    assert "is closed" in refusal(gm.post("chat", text="Third.", scene=scene))
    assert "no longer open to you" in refusal(friend.post("chat", text="Third.", scene=scene))
    accepted(gm.post("scene_people", scene, people=seats(friend)))
    accepted(friend.post("chat", text="Third.", scene=scene))


def test_showing_it_widens_all_but_whispers_and_secret_rolls(monkeypatch, gm, player, friend, scene):
    monkeypatch.setattr(actions, "EVENTS_A_STEP", 2)
    for text in ("/gm gearbox", "/gmroll 1d6 # gearbox", "/blindroll 1d6 # gearbox", "/r 1d6 # gearwheel"):
        accepted(player.post("chat", text=text, scene=scene))
    rolled = gm.last_event()
    player.post("chat", text="A gearwheel turns.", scene=scene)
    before = gm.last_event().number
    accepted(gm.post("show_scene", scene))
    assert f"?scene={scene}" in story(friend).partition("Everyone can now read")[2]
    assert read(friend, scene=scene).count("gearwheel") == 2
    assert "A gearwheel turns." in friend.get("table", after=before).text
    assert len(search.find(friend.seat, Query.of("gearwheel"), 9)) == 2
    assert "gearbox" not in everything(friend)
    gm.undo(Event.objects.get(pk=rolled.pk))
    assert read(friend).count("gearwheel") == 1
    assert "Everyone can now read" in read(friend)


def test_a_save_that_is_asked_there_stays_there(gm, player, friend, aldric, sefa, scene):
    ask = {"attribute": "DEX", "target": 10, "reason": "gearwheel", "scene": scene}
    panel = gm.get("ask_for_save", scene=scene).text
    assert re.findall(r'name="who" value="(\d+)"[^>]* checked', panel) == [str(aldric.pk)]
    assert f'<option value="{scene}" selected>' in panel
    assert "friend is not in" in refusal(gm.post("ask_for_save", who=[sefa.pk], **ask))
    accepted(gm.post("ask_for_save", who=[aldric.pk], **ask))
    assert "gearwheel" not in everything(friend)
    gm.post("close_scene", scene)
    accepted(player.post("answer_save", PendingRoll.objects.get()))
    assert "DEX save against 10 (gearwheel)" in read(player, scene=scene)
    assert "gearwheel" not in everything(friend)


def test_so_does_a_test_in_the_dice_pool_game(pool_group):
    gm, player, friend = pool_group.gm, pool_group.player, pool_group.friend
    hero, scene = travellers(pool_group)[0], opened(pool_group)
    accepted(gm.post("ask_for_test", who=[hero.pk], reason="gearwheel", scene=scene, **STEALTH))
    assert "gearwheel" not in everything(friend)
    accepted(player.post("answer_test", PendingSkillTest.objects.get()))
    assert "gearwheel" in read(player, scene=scene)
    assert "gearwheel" not in everything(friend)


def test_it_travels_in_an_archive_and_can_be_shown_there(gm, player, scene):
    player.post("chat", text="A gearwheel turns.", scene=scene)
    heir = imported(exported(gm))
    assert "gearwheel" in read(heir, scene=scene)
    told = Event.objects.filter(campaign=heir.campaign, number=scene + 1)
    assert not told.get().lines[0]["to"]["others"]
    accepted(heir.post("show_scene", scene))
    assert told.get().lines[0]["to"]["others"]
    assert not SideScene.objects.get(campaign=gm.campaign).shown
