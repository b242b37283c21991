import re

import pytest

from campaign.chat import actions as chat
from campaign.live.pages import MOST_NEWS, live_page

MARKUP = "<img src=x onerror=alert(1)>"


def hearers(group, text):
    people = ("gm", "player", "friend", "spectator")
    return [name for name in people if text in getattr(group, name).get("log").text]


def news(rf, person, after):
    """The Event numbers that a page is sent, and the markup."""
    request = rf.get("/", {"after": after})
    request.user = person.user
    text = live_page(request, person.seat, "campaign/log/page.html", {}, {}, with_log=True).text
    return [int(number) for number in re.findall(r'data-number="(\d+)"', text)], text


def test_a_spectator_chats_with_everyone_but_throws_no_dice(group):
    group.spectator.post("chat", text="Здравствуйте")
    assert hearers(group, "Здравствуйте") == ["gm", "player", "friend", "spectator"]
    assert group.spectator.post("roll", expression="2d6").status_code == 403


def test_a_whisper_between_players_is_kept_from_the_gm(group, gm, player, friend):
    player.post("chat", text="Take the ruby", to=friend.seat.membership.pk)
    assert hearers(group, "Take the ruby") == ["player", "friend"]
    number = gm.last_event().number
    assert gm.post("undo", number).status_code == gm.get("rewind", number).status_code == 404


def test_a_whisper_to_someone_who_has_left_is_refused_and_said_to_nobody(group, player, friend):
    gone = friend.seat.membership.pk
    friend.post("leave")
    assert "left" in player.post("chat", text="Psst", to=gone).json()["errors"]["to"][0]
    assert not any("Psst" in line for line in group.gm.reads())


@pytest.mark.parametrize(
    ("secrecy", "who"),
    [("public", ["gm", "player", "friend", "spectator"]), ("private", ["gm", "player"]), ("blind", ["gm"])],
)
def test_a_roll_reaches_its_audience_and_so_do_its_undo_and_redo(group, gm, player, secrecy, who):
    answer = player.post("roll", expression="2d6 # Moss", secrecy=secrecy)
    assert ("Moss" in answer.text) == ("player" in who)
    gm.undo()
    gm.undo()
    assert hearers(group, "Moss") == hearers(group, "Undid: Moss") == hearers(group, "Redid: Moss") == who


def test_typed_dice_count_and_are_marked(player):
    assert "real dice" in player.post("roll", expression="2d6+3", faces="6 5").text
    assert player.last_event().lines[0]["total"] == 14


@pytest.mark.parametrize("faces", ["6", "6 5 4", "7 1", "six five"])
def test_faces_that_do_not_fit_the_roll_are_refused_beside_their_field(player, faces):
    assert list(player.post("roll", expression="2d6", faces=faces).json()["errors"]) == ["faces"]
    assert player.last_event().kind != "roll"


def test_a_player_cannot_type_a_blind_roll_or_any_roll_once_the_gm_says_so(gm, player):
    assert player.post("roll", expression="1d6", faces="6", secrecy="blind").status_code == 422
    gm.post("allow_typed_dice")
    assert player.post("roll", expression="1d6", faces="6").status_code == 422
    assert gm.post("roll", expression="1d6", faces="6").status_code == 200


@pytest.mark.parametrize(
    "expression", ["", "99999999d6", "1d99999999999", "1d1!", "1d0", "2d6+", "1+" * 5000 + "1", "(" * 150]
)
def test_dice_past_the_limits_are_refused_beside_their_field(player, expression):
    assert list(player.post("roll", expression=expression).json()["errors"]) == ["expression"]


def test_markup_stays_text_under_a_strict_policy(gm):
    gm.campaign.name = MARKUP
    gm.campaign.save(update_fields=["name"])
    gm.post("chat", text=MARKUP)
    gm.post("roll", expression=f"1d6 # {MARKUP}")
    page = gm.get("log")
    assert MARKUP not in page.text and page.text.count("&lt;img src=x") == 4
    policy = page["Content-Security-Policy"]
    assert "default-src" in policy and "unsafe" not in policy and "*" not in policy


def test_a_page_catches_up_with_what_it_may_read_once_and_in_order(rf, gm, player):
    seen = gm.last_event().number
    for secrecy in ("public", "blind", "public"):
        gm.post("roll", expression="1d6", secrecy=secrecy)
    assert news(rf, player, seen)[0] == [seen + 1, seen + 3]
    assert news(rf, player, seen + 3)[0] == []


def test_catching_up_with_an_undo_resends_its_target_struck_through(rf, gm, player):
    gm.post("roll", expression="1d6")
    seen = gm.last_event().number
    gm.undo()
    numbers, text = news(rf, player, seen)
    assert numbers == [seen, seen + 1] and f'class="entry undone" id="event-{seen}"' in text


def test_a_long_absence_is_caught_up_in_parts(rf, player):
    seen = player.last_event().number
    for _ in range(MOST_NEWS + 1):
        player.do(chat.chat, "Hello?")
    first = news(rf, player, seen)[0]
    assert first + news(rf, player, first[-1])[0] == list(range(seen + 1, seen + MOST_NEWS + 2))
    assert len(first) == MOST_NEWS


def test_only_the_regions_that_changed_are_sent(gm, player, friend):
    seen = gm.last_event().number
    player.post("chat", text="Hello")
    assert 'id="members"' not in gm.get("people", after=seen).text
    friend.post("leave")
    assert 'id="members"' in gm.get("people", after=seen).text


@pytest.mark.parametrize("after", ["", "-1", "x", "²", "9" * 40])
def test_catching_up_from_nowhere_is_a_bad_request(gm, after):
    assert gm.get("people", after=after).status_code == 400


def test_the_first_games_dice_are_not_rolled_in_the_other(group, pool_group):
    for expression in ("save+2", "1+3dcrit"):
        assert group.player.post("roll", expression=expression, secrecy="public").status_code < 300
        refused = pool_group.player.post("roll", expression=expression, secrecy="public")
        assert "not a roll in this game" in refused.json()["errors"]["expression"][0]
    assert pool_group.player.post("roll", expression="5d6>=4 save me", secrecy="public").status_code < 300
