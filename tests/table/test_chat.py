"""Commands typed into chat."""

import pytest

from campaign.log.lines import visible
from campaign.members import actions as members
from characters.creation.actions import create_random

EVERYONE = ["gm", "player", "friend", "spectator"]


def named(person, name):
    person.do(create_random, name, "Human", "Warrior", person.user.pk)


def heard(group, person, text, **fields):
    """The first line that this makes, and who can read it."""
    answer = person.post("chat", text=text, **fields)
    assert answer.status_code == 200, answer.text
    line = person.last_event().lines[0]
    return line["text"], [name for name in EVERYONE if visible([line], getattr(group, name).seat)]


def refusal(person, text, **fields):
    before = person.last_event().number
    answer = person.post("chat", text=text, **fields)
    assert answer.status_code == 422, text
    assert person.last_event().number == before
    return answer.json()["errors"]["text"][0]


def test_a_whisper_to_the_gm_is_one_however_it_is_typed(group, player):
    habits = [
        "/w gm",
        "/whisper GM",
        "/gm",
        "/GM:",
        "  /W @gm,",
        "／ｗ\u3000ｇｍ",
        "\u200b/w the GM",
        "/ w dm",
    ]
    for habit in [*habits, '/w "gm"', "/tell [GM]", "\\w gm"]:
        text, who = heard(group, player, f"{habit} I pocket the gem")
        assert (text, who) == ("To the GM: I pocket the gem", ["gm", "player"]), habit


def test_every_gm_hears_a_whisper_to_the_gm(group, gm, player, friend):
    gm.do(members.change_role, friend.seat.membership, "gm")
    assert heard(group, player, "/gm Psst")[1] == ["gm", "player", "friend"]
    assert "the GM or gm" in refusal(player, "/w gm Psst")


def test_a_whisper_finds_a_person_by_their_name_or_their_characters(group, player, friend):
    named(friend, "Sefa")
    for name in ["friend", "@FRIEND", "friend:", "sefa", "“Sefa”", "'sefa'"]:
        text, who = heard(group, player, f"/w {name} Take it")
        assert text.endswith(": Take it") and who == ["player", "friend"], name


def test_a_name_may_hold_spaces_and_quotes(group, player, friend):
    for name in ["Old Tom", "D'Arcy", '"Lucky" Jim', "Tom, Son of Tom"]:
        named(friend, name)
        assert heard(group, player, f"/w {name.lower()} Run") == (
            f"To {name} (friend): Run",
            ["player", "friend"],
        )
    assert heard(group, player, "/w 'D'Arcy' it's time")[0] == "To D'Arcy (friend): it's time"
    assert 'Did you mean "Old Tom"' in refusal(player, "/w Old Tim Run")


def test_a_name_that_fits_two_people_is_refused_until_it_is_quoted(group, gm, player, friend):
    named(player, "Tom")
    named(friend, "Tom Thumb")
    assert "Tom (player) or Tom Thumb (friend)" in refusal(gm, "/w Tom Thumb is a spy")
    assert heard(group, gm, '/w "Tom" Thumb is a spy') == (
        "To Tom (player): Thumb is a spy",
        ["gm", "player"],
    )
    assert heard(group, gm, '/w "Tom Thumb" Hello')[1] == ["gm", "friend"]


def test_the_gm_hears_for_a_creature_and_a_hidden_one_is_not_given_away(group, player):
    unknown = [refusal(player, f"/w {name} Hello") for name in ("Lurker", "Lurkar")]
    group.creature("Lurker", shown="hidden")
    assert [refusal(player, f"/w {name} Hello") for name in ("Lurker", "Lurkar")] == unknown
    group.creature("Orc")
    assert heard(group, player, "/w orc Grr") == ("To Orc (the GM): Grr", ["gm", "player"])


def test_nobody_hears_for_a_character_whose_player_has_left(group, player, friend):
    named(friend, "Tom")
    friend.post("leave")
    assert "Nobody plays Tom" in refusal(player, "/w Tom Hello")


def test_rolls_and_actions_reach_their_audience(group, player):
    for habit in ["/r 2d6+3", "/ROLL 2d6+3", "/r2d6+3", "!roll 2d6+3"]:
        assert heard(group, player, habit) == ("2d6+3", EVERYONE)
        assert 5 <= player.last_event().lines[0]["total"] <= 15
    assert heard(group, player, "/gmroll 1d6 # Moss") == ("Moss (1d6)", ["gm", "player"])
    assert heard(group, player, "/blindroll 1d6")[1] == ["gm"]
    assert heard(group, player, "/me bows") == ("* player bows", EVERYONE)
    assert group.spectator.post("chat", text="/r 2d6").status_code == 403


def test_what_cannot_be_done_is_refused_with_its_cause(player):
    causes = {
        "/wisper gm The gem": '"/wisper" is not a command',
        "/wgm The gem": '"/wgm" is not a command',
        "/help": "The commands are",
        "/": "The commands are",
        "/w": "Name someone",
        "/w nobody The gem": 'Nobody here is called "nobody"',
        "/w gm": "Add what you want to say",
        "/me": "Add what you want to say",
        "/r": "Add the dice",
        "/r 1d0": "side",
        "/gm /w friend The gem": "one name at a time",
    }
    for typed, cause in causes.items():
        assert cause in refusal(player, typed), typed


def test_other_talk_is_said_as_typed_and_a_slash_can_be_said(group, player):
    for typed in ["and/or", "\\o/", "!!!", "! me too", "@friend hello", "!"]:
        assert heard(group, player, typed) == (typed, EVERYONE)
    for typed in ["//w is for whispers", "/say /w is for whispers"]:
        assert heard(group, player, typed) == ("/w is for whispers", EVERYONE)


@pytest.mark.parametrize("by_list", [True, False])
def test_no_command_widens_a_whisper(group, player, friend, by_list):
    start, fields = ("", {"to": friend.seat.membership.pk}) if by_list else ("/w friend ", {})
    for typed in ["/me winks", "/r 1d6", "/publicroll 1d6", "/say Hello", "//x"]:
        assert heard(group, player, start + typed, **fields)[1] == ["player", "friend"], typed
    for typed in ["/gm Hello", "/w spectator Hello", "/gmroll 1d6", "/blindroll 1d6"]:
        assert "Nothing was said" in refusal(player, start + typed, **fields)
