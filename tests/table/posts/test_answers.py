"""Where an answer goes, in whose voice, and lines that are not what they first seem."""

import html
import json
import re

import pytest

from campaign.log.story import told
from campaign.models import Notice
from campaign.notices.content import _posts
from table.scenes.actions import close, open_scene, show
from tests.cast import gather
from tests.table.posts.posting import drawn, refused, say, waits
from tests.table.story.reading import followed, read, story


def aimed(page):
    """The value that each list of the box is set to."""
    lists = json.loads(html.unescape(re.search('data-reply="([^"]*)"', page)[1]) or "{}")
    return {name: int(value) for name, (value, _) in lists.items()}


def test_a_link_to_a_secret_opens_the_box_on_that_secret(group, gm, player, friend):
    group.hero("aldric")
    scene, to_gm = gm.do(open_scene, "The vault", [player.seat.membership]), gm.seat.membership.pk
    for text, fields, lists in [
        ("/ask", {"scene": scene.number}, {"scene": scene.number}),
        ("/w player /ask", {}, {"to": to_gm}),
        ("/w player @player", {"scene": scene.number}, {"scene": scene.number, "to": to_gm}),
        ("@player %% A note. %%", {}, {}),
    ]:
        event = say(gm, text, **fields)
        [wait] = (each for each in waits(player, "prompt", "mention") if each.number == event.number)
        page = player.client.get(wait.url).text
        assert aimed(page) == aimed(followed(player, page, "Hide table talk")) == lists
        assert not aimed(story(friend, at=event.number))
    whisper = say(gm, "/w player Psst")
    [item] = _posts(
        Notice(member=player.seat.membership, posts=[whisper.number]), {whisper.number: whisper}, False
    )
    assert aimed(player.client.get(item.url).text) == {"to": to_gm}
    assert aimed(story(gm, at=whisper.number)) == {"to": player.seat.membership.pk}
    assert "Side scene: The vault" not in read(player, scene=scene.number)
    gm.do(close, scene)
    assert aimed(story(player, at=scene.number)) == {"scene": scene.number}
    gm.do(show, scene)
    assert not aimed(story(player, at=scene.number))


def test_ooc_and_ic_choose_the_voice_of_one_post(group, gm, player, friend):
    hero = group.hero("aldric")
    assert say(player, "/ooc brb", voice=hero.pk).lines[0]["kind"] == "chat"
    assert say(player, "/ic Halt!").lines[0]["data"]["speaker"] == hero.name
    assert say(gm, "/ic Rain.").lines[0]["kind"] == "narration"
    for typed in ("/ooc /w gm Psst", "/w gm /ooc Psst"):
        assert not drawn(friend, say(player, typed, voice=hero.pk))
    assert "Choose whom" in refused(friend.post("chat", text="/ic Halt!"))


def test_dice_alone_are_rolled_under_the_speakers_name(group, gm, player):
    hero, lurker = group.hero("aldric"), group.creature("Lurker", shown="hidden")
    event = say(player, "2d6+3", voice=hero.pk)
    assert (event.lines[0]["kind"], event.lines[0]["text"]) == ("roll", f"{hero}: 2d6+3")
    assert "<time" in story(player).partition(f'id="beat-{event.group}"')[2]
    for talk in ("2d6 is plenty", "save", "12", "d20?", "/say 2d6"):
        assert say(player, talk).lines[0]["kind"] == "chat"
    assert "Lurker" not in drawn(player, say(gm, "/r 1d6", voice=lurker.pk))
    assert "Hidden: Lurker (a post tells its name)" in story(gm)


@pytest.mark.parametrize("typed", ["\u200b", "/me \u2060", "\u3164\n\ufeff"])
def test_what_cannot_be_seen_is_no_post(player, typed):
    assert "Type something" in refused(player.post("chat", text=typed))


def test_a_year_begins_no_list(player):
    assert "<p>1984. It was a year</p>" in drawn(player, say(player, "1984. It was a year"))
    assert "<li>Rope</li>" in drawn(player, say(player, "1. Rope"))


def test_the_dice_pool_is_advised_only_its_own_dice(db):
    player = gather(game="pool").player
    assert refused(player.post("chat", text="[[/r Strength]]")) == "That has no dice. Try 3d6 or 1d6+12."
    assert say(player, "/r 5d6>=4") and "/r 5d6&gt;=4" in story(player)


def test_a_scenes_opening_is_told_though_an_import_left_it_no_players(gm, player):
    gm.do(open_scene, "The vault", [player.seat.membership])
    [line] = gm.last_event().lines
    assert told([line | {"to": line["to"] | {"users": []}}])
