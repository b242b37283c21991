"""Editing and deleting a post, and the pictures that go with it."""

from io import BytesIO

import pytest
from PIL import Image

from campaign import pictures as files
from campaign.chat.actions import chat
from campaign.models import Event, EventWords
from delvekeep.archive import import_campaign
from tests.cast import Person
from tests.delvekeep.archive.test_archive import exported
from tests.table.posts.posting import drawn, edit, finds, opened, refused, say
from tests.world.writing import publish
from world.models import Page, Picture
from world.pictures.upload import keep, markdown


@pytest.fixture(autouse=True)
def folders(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"


def uploaded(person, width=40):
    out = BytesIO()
    Image.new("RGB", (width, 20)).save(out, "WEBP")
    return person.do(keep, out.getvalue())


def test_an_edit_is_marked_and_reaches_open_pages_and_search(gm, player, friend):
    event = say(player, "/me takes the ruby")
    assert edit(player, event, "takes the *opal*").status_code == 200
    news = friend.get("table", after=event.number).text
    assert "takes the <em>opal</em>" in news and "Edited" in news and news.count('class="entry') == 1
    assert finds(friend, "opal") and not finds(friend, "ruby")
    for other in (gm, friend):
        assert other.post("delete_post", event.number).status_code == 403
        assert "/edit/" not in drawn(other, event)


def test_an_edit_from_a_stale_page_is_refused_once(player):
    event = say(player, "One")
    stale = opened(player, event)["version"]
    edit(player, event, "Two")
    answer = edit(player, event, "Three", version=stale)
    assert "elsewhere" in refused(answer) and player.reads()[-1] == "Two"
    assert edit(player, event, "Three", **answer.json()["fill"]).status_code == 200


def test_saving_a_post_as_it_opens_changes_nothing(gm):
    gm.do(publish, title="Well")
    typed = "//w [[Well]] [[Well#Rim|the rim]] [[No|2d6]] \\{go on} [[1d6 a*b]] [[/br 1d6]]"
    typed += "\n/say !r x %% hush [[1d4]] %%"
    event = say(gm, typed)
    assert "[[Well#Rim|the rim]]" in opened(gm, event)["text"]
    assert edit(gm, event, opened(gm, event)["text"]).status_code == 200
    assert gm.last_event() == event


def test_no_edit_or_deletion_touches_the_dice(player):
    event = say(player, "I hit [[1d6 sword]] and [[1d8]]")
    first, second = "[[/r sword (1d6)]]", "[[/r 1d8]]"
    for text in (
        first,
        f"{second} {first}",
        f"{first} {second} [[1d6]]",
        f"{first} {second}\n/r 1d6",
        f"[[/r axe (1d6)]] {second}",
        f"`{first}` {second}",
    ):
        assert "dice" in refused(edit(player, event, text)), text
    assert edit(player, event, f"I swing {first}, then {second}").status_code == 200
    assert f"1d8 = <b>{event.lines[2]['total']}</b>" in drawn(player, event)
    assert player.post("delete_post", event.number).status_code == 200
    assert Event.objects.get(pk=event.pk).lines[1:] == event.lines[1:]


def test_a_gms_edit_keeps_secrets_and_leaves_no_mark_of_them(gm, player):
    event = say(gm, "The door opens.")
    before = drawn(player, event)
    edit(gm, event, "The door opens. %% wyvern %%")
    edit(gm, event, "The door opens.", secret="two wyverns")
    assert drawn(player, event) == before and "two wyverns" in drawn(gm, event)


def test_deleted_words_are_stored_nowhere(gm, player):
    event = say(gm, "/w player The wyvern %% is asleep %%", voice="name", name="Vessa")
    gm.do(chat, "An old wyvern")
    for number in (gm.last_event().number, event.number):
        assert gm.post("delete_post", number).status_code == 200
    stored = str([*Event.objects.values(), *EventWords.objects.values()]).lower()
    assert not any(word in stored for word in ("wyvern", "asleep", "vessa"))
    assert "This post was deleted." in drawn(player, event)
    assert gm.get("edit_post", event.number).status_code == 404


def test_a_picture_is_for_the_posts_readers_and_goes_with_it(gm, player, friend):
    picture = uploaded(player)
    assert "not in the campaign" in refused(friend.post("chat", text=markdown(picture)))
    first, second = (say(player, f"/w friend {markdown(picture)}") for _ in range(2))
    assert f'<img src="{picture.get_absolute_url()}"' in drawn(friend, first)
    assert [each.get("picture", picture).status_code for each in (friend, gm)] == [200, 404]
    assert "in use" in refused(gm.post("delete_picture", picture))
    player.post("delete_post", first.number)
    assert friend.get("picture", picture).status_code == 200
    edit(player, second, "Never mind")
    assert player.get("picture", picture).status_code == 404 and not files.sizes(gm.campaign.pk)


def test_links_and_pictures_travel_in_an_archive_and_a_whispers_do_not(gm, player):
    gm.do(publish, title="Well")
    say(player, f"/w friend {markdown(uploaded(player, 50))}")
    event = say(player, f"[[Well]] [[1d6]] @gm {markdown(uploaded(player))}")
    copy = Person(gm.user, import_campaign(gm.user, BytesIO(exported(gm))))
    picture, page = Picture.objects.get(campaign=copy.campaign), Page.objects.get(campaign=copy.campaign)
    html = drawn(copy, event)
    assert picture.get_absolute_url() in html and f'href="{page.get_absolute_url()}"' in html
    assert copy.get("picture", picture).status_code == 200
