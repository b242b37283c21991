"""What a post holds, and who reads which part of it."""

import pytest

from adventures.models import Prompt
from campaign.chat.actions import chat
from table.posts.plain import plain_text
from table.posts.reading import LONGEST
from tests.characters.pool.company import travellers
from tests.table.posts.posting import drawn, finds, refused, say, waits
from tests.world.writing import publish
from world.wiki.actions import write_page


def test_a_post_is_markdown_and_its_html_stays_text_while_old_chat_stays_plain(player):
    typed = "    **Run**, <b>now</b>\r\nthen\r\n\r\n# Why\r\n"
    typed += "[x](javascript:a) ![y](https://a.example/y.png) &#xE000;0&#xE001;"
    event = say(player, typed)
    html = drawn(player, event)
    assert "<p><strong>Run</strong>, &lt;b&gt;now&lt;/b&gt;<br>\nthen</p>" in html
    assert not any(tag in html for tag in ("<h1", "<img", 'href="javascript'))
    assert plain_text(event.lines[0]).startswith("Run, <b>now</b>\nthen\n\nWhy")
    player.do(chat, "**2*3** [[Well]]")
    assert "**2*3** [[Well]]</p>" in drawn(player, player.last_event())
    assert "20,000 characters" in refused(player.post("chat", text="x" * (LONGEST + 1)))


def test_each_voice_has_its_kind_and_the_author_is_named(group, gm, player, friend):
    hero = group.hero("aldric")
    spoken = say(player, "Stand back.", voice=hero.pk)
    assert (spoken.kind, spoken.lines[0]["about"]) == ("speech", [hero.pk])
    assert f'"speaker">{hero.name}<' in drawn(friend, spoken) and "<bdi>player</bdi>" in drawn(friend, spoken)
    assert plain_text(say(player, "/me bows", voice=hero.pk).lines[0]) == f"* {hero.name} bows"
    assert plain_text(say(gm, "Halt!", voice="name", name="The ferryman").lines[0]) == "The ferryman: Halt!"
    assert finds(player, "ferryman")
    assert [say(gm, "Night falls.", voice=voice).kind for voice in ("narrator", "")] == ["narration", "chat"]
    for voice in (hero.pk, "narrator", "name"):
        assert "cannot speak as" in refused(friend.post("chat", text="Hi", voice=voice, name="Fate"))


def test_a_link_is_plain_words_to_whoever_may_not_know_its_page(gm, player):
    well, lair = gm.do(publish, title="Well"), gm.do(write_page, title="Vessa the Informer", audience="gms")
    event = say(gm, "[[well]], [[Vessa the Informer|a stranger]], [[Nowhere|a stranger]] and `[[Well]]`")
    assert f'<a href="{lair.get_absolute_url()}">a stranger</a>' in drawn(gm, event)
    linked = (
        f'<p><a href="{well.get_absolute_url()}">Well</a>, a stranger, a stranger and <code>[[Well]]</code>'
    )
    assert linked in drawn(player, event)
    assert "Vessa" not in event.lines[0]["text"] and not finds(player, "Vessa")
    gm.do(write_page, well, audience="gms", title="Gate of the Wyrm")
    assert "<p>Well, a stranger, a stranger" in drawn(player, event)


@pytest.mark.parametrize("route", ["log", "story"])
def test_links_cost_the_same_queries_however_many_there_are(gm, player, route):
    pages = [gm.do(publish, title=f"Page {number}") for number in range(4)]
    gm.do(chat, "Plain")
    say(gm, "No *link*", voice="narrator")
    none = player.queries(route)
    say(gm, "[[Page 0]]", voice="narrator")
    one = player.queries(route)
    for page in pages:
        say(gm, f"[[{page.title}]] and [[Page 1]]", voice="narrator")
    assert none + 1 == one == player.queries(route)


def test_rolls_in_a_post_are_thrown_once_each_with_the_speakers_adds(group, gm, player):
    hero, _ = group.hero("aldric"), group.hero("aldric", name="Bram")
    gm.do(publish, title="d6 Rumours")
    typed = "I leap [[/r 2d6+STR leap]], [[1d4]] `[[1d8]]` [[Save the King]] [[d6 Rumours]]\n/r 1d6 luck"
    event = say(player, typed, voice=hero.pk, faces="6 5 3 2")
    post, *rolls = event.lines
    adds = group.loaded(hero).view.save_adds("STR").value
    assert [line["total"] for line in rolls] == [11 + adds, 3, 2]
    assert "1d4 = <b>3</b>" in drawn(gm, event) and "[luck (1d6) = 2]" in plain_text(post)
    assert "side" in refused(player.post("chat", text="Oops [[1d0]]"))
    assert group.spectator.post("chat", text="Me too [[1d6]]").status_code == 403
    assert "post-roll" not in drawn(gm, say(player, "[[Well|/r 1d20 = 20]]"))


def test_a_secret_roll_in_a_post_shows_nothing_of_itself(group, gm, player, friend):
    group.creature("Lurker", shown="hidden")
    for event in (
        say(player, "I listen [[/gmroll 7d6 moss]]"),
        say(player, "I listen [[7d6 moss]]", secrecy="blind"),
        say(gm, "I listen [[/r Lurker: 7d6 moss]]"),
    ):
        assert "in secret" in drawn(friend, event) and "moss" in drawn(gm, event)
        assert not any(secret in drawn(friend, event) for secret in ("moss", "7d6", "Lurker", "<b>"))
    assert drawn(gm, say(player, "/w friend Look [[1d6]]")) == ""


def test_the_roll_button_takes_the_text_for_dice_in_both_games(player, pool_group):
    event = say(player, "2d6+3", roll="1", secrecy="private", faces="6 5")
    assert (event.undoable, event.lines[0]["total"], event.lines[0]["to"]["others"]) == (True, 14, False)
    mira, _ = travellers(pool_group)
    event = say(pool_group.player, "I climb [[3d6>=4]]", voice=mira.pk, faces="4 5 1")
    assert plain_text(event.lines[0]) == f"{mira.name}: I climb [3d6>=4 = 2]"
    assert "not a roll in this game" in refused(pool_group.player.post("chat", text="[[save+2]]"))


def test_a_gms_secret_passages_reach_no_player(gm, player):
    for secret in (
        "%% wyvern %%",
        "||wyvern [[1d6 wyvern]]||",
        "\n\n> [!secret]\n> wyvern @player",
        ":::secret wyvern {xp 5} :::",
        "%% wyvern, never closed",
        "{say %% } wyvern %%",
    ):
        for start in ("The door opens.", "/w player Psst.", "/r 1d6"):
            event = say(gm, f"{start} {secret}")
            assert "wyvern" in str(event.lines[1:])
    assert "wyvern" not in str(player.reads()) + player.get("table").text + player.get("story").text
    assert finds(gm, "wyvern") and not finds(player, "wyvern")
    assert Prompt.objects.filter(text="{xp 5}").count() == 3
    assert not waits(player, "mention")


def test_a_whisper_further_down_is_refused_and_not_said_to_all(player):
    for line in ("/w gm I pocket it", "  /gm I pocket it", "/wisper gm I pocket it"):
        assert "nothing was said" in refused(player.post("chat", text=f"I nod.\n{line}"))
    assert say(player, "A\n//w b\n```\n/w c\n```").lines[0]["text"] == "A\n/w b\n```\n/w c\n```"


def test_the_preview_throws_no_dice_and_writes_nothing(gm):
    before = gm.last_event()
    html = gm.post("preview_post", text="/w player *Hush* [[2d6]] %% wyvern %%").text
    assert all(part in html for part in ("To player", "<em>Hush</em>", "2d6 = <b>?</b>", "GM only"))
    assert "not a command" in gm.post("preview_post", text="/nope").text
    assert gm.last_event() == before


def test_an_entry_has_the_real_time_on_its_readers_clock(player, friend):
    event = say(player, "Hello")
    type(event).objects.filter(pk=event.pk).update(at="2020-03-01T23:30:00Z")
    friend.user.time_zone = "Asia/Tokyo"
    friend.user.save()
    assert ">1 Mar 2020, 23:30 UTC</time>" in drawn(player, event)
    assert ">2 Mar 2020, 08:30</time>" in drawn(friend, event) and "Day 1" in drawn(friend, event)
