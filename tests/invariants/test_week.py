"""A week by post, in which no two people are online together. Each is told what they should be, and no more.

What is expected comes from docs/notices.md: the inbox at once, and anything else three minutes after its
latest thing, or when quiet hours end, or at the digest's hour.
"""

import pytest
from django.urls import reverse

from accounts.models import User
from campaign.members import actions as members
from characters.models import ChangeRequest, Character, PendingSkillTest
from combat.models import Conflict, Contender, Fight
from tests.adventures.delving import accepted, go, prepared, press, prompt
from tests.campaign.notices.reaching import Clock, choose, subscribe_by_mail
from tests.cast import Person, gather
from tests.characters.pool.company import travellers
from tests.characters.sheet.test_between_games import opened
from tests.delvekeep.discord.fixtures import discord, linked, stand_in  # noqa: F401
from tests.invariants.week import Week
from tests.mail_server import mail_server  # noqa: F401
from tests.table.posts.posting import edit, say

pytestmark = pytest.mark.slow

MILL = """# The sunken mill
## 1. Sluice
> Black water slides under the gate.
- [[Wheel room|Wade in]]
## 2. Wheel room
> The great wheel groans.
A snarewire crosses the floor. {%s then heal 1 else harm 1}
- [[Marrowgate|Behind the marrowgate panel]] {secret}
## 3. Marrowgate
> The marrowgate is full of coins.
"""
# A passage of a post, a note on a place, a secret room and a hidden monster.
THE_GMS_OWN = ("quillwort", "snarewire", "marrowgate", "gloomfang")
ASKED = "What do you do? Answer in character"
OPENING = f"Narrator: The mill leans.\n{ASKED}"


@pytest.fixture
def begin(monkeypatch, settings, discord, mail_server, push_service):  # noqa: F811
    """It is noon on Monday 4 March. Gives the week and its people, with their characters still to make.

    The GM, `player` and the spectator have e-mail at once, and the spectator wants every post. `friend` lives
    in Berlin, an hour ahead, and has push but not from 22:00 to 08:00. `third` has a digest at 18:00, by
    e-mail and as a mention on Discord.
    """
    settings.NIGHTLY_BACKUPS = False

    def seated(game):
        clock, group = Clock(monkeypatch), gather(game=game)
        third = Person(User.objects.create_user("third"), group.campaign)
        members.join(third.user, group.gm.do(members.invite, "player", 7))
        gm, player, friend, _, spectator = people = (
            group.gm,
            group.player,
            group.friend,
            third,
            group.spectator,
        )
        week = Week(clock, people, mail_server, discord)
        for person in (gm, player, third, spectator):
            subscribe_by_mail(person, mail_server)
        choose(spectator, **{f"campaign_{group.campaign.pk}": "posts"})
        week.phones["friend"] = push_service.subscribe(friend.client)
        friend.client.post(reverse("account_time_zone"), {"zone": "Europe/Berlin"})
        choose(friend, timing="quiet")
        choose(third, timing="digest")
        week.on_discord = {"gm": linked(discord, gm), "third": linked(discord, third, mentions=True)}
        week.on_discord["gm"].types("bind")
        accepted(gm.post("connect_discord", topics=["rolls", "rounds", "levels", "posts"]))
        return week, group, third

    return seated


def monday_opens_the_mill(week, gm, player, friend, third, spectator):
    with week.visit(player, "Mon 17:59"):
        pass
    with week.visit(gm, "Mon 18:00"):
        accepted(gm.post("enter_adventure", prepared(gm, MILL % "save DEX 10")))
        say(gm, "The mill *leans*. %% Quillwort owns it. %%", voice="narrator", ask="on")
        week.until("Mon 18:01")
        say(gm, "/w player You know the tallowmark.")
    whisper = "gm whispers to player: You know the tallowmark."
    week.expect(player, OPENING, inbox="Mon 18:00")
    week.expect(player, OPENING, whisper, inbox="Mon 18:01", mail="Mon 18:04")
    week.expect(friend, OPENING, inbox="Mon 18:00", push="Mon 18:03")
    week.expect(third, OPENING, inbox="Mon 18:00")
    week.expect(spectator, "Narrator: The mill leans.", inbox="Mon 18:00", mail="Mon 18:03")

    aldric = hero(player)
    with week.visit(player, "Mon 20:00"):
        say(player, "Hold the rope, @Sefa.", voice=aldric.pk)
        accepted(player.post("edit_scores", aldric, **opened(player, "edit_scores", aldric) | {"STR": 30}))
    speech = "Aldric: Hold the rope, @Sefa."
    week.expect(friend, f"player mentioned you. {speech}", inbox="Mon 20:00", push="Mon 20:03")
    week.expect(spectator, speech, inbox="Mon 20:00", mail="Mon 20:03")
    week.expect(gm, "Aldric: Approve a change to the sheet", inbox="Mon 20:00", mail="Mon 20:03")

    with week.visit(gm, "Mon 23:00"):
        accepted(gm.post("approve_request", ChangeRequest.objects.get()))
        aside = [each.seat.membership.pk for each in (friend, third)]
        accepted(gm.post("open_scene", title="Ashlantern", people=aside))
        wink = "An ashlantern winks at @friend and @third, but not at @player."
        say(gm, wink, voice="narrator", scene=gm.last_event().lines[0]["data"]["scene"])
    week.expect(player, "Approved for Aldric: STR +11.", inbox="Mon 23:00", mail="Mon 23:03")
    scene = f"Side scene “Ashlantern” · gm mentioned you. Narrator: {wink}"
    week.expect(friend, scene, inbox="Mon 23:00", push="Tue 07:00")
    week.expect(third, scene, inbox="Mon 23:00")
    return scene


def tuesday_brings_the_other_answers(week, gm, friend, third, spectator, scene):
    with week.visit(friend, "Tue 09:00"):
        say(friend, "I have it.", voice=hero(friend).pk)
        say(friend, "/w third I took the pennyroyal.")
    whisper = "friend whispers to third: I took the pennyroyal."
    week.expect(spectator, "Sefa: I have it.", inbox="Tue 09:00", mail="Tue 09:03")
    week.expect(third, whisper, inbox="Tue 09:00")
    week.expect(third, OPENING, scene, whisper, mail="Tue 18:00")
    week.expect(third, "It is your turn.", discord="Tue 18:00")

    with week.visit(third, "Tue 20:00"):
        say(third, "After you.", voice=hero(third).pk)
    week.expect(spectator, "Borin: After you.", inbox="Tue 20:00", mail="Tue 20:03")
    week.expect(gm, "Everyone has said what they do", inbox="Tue 20:00", mail="Tue 20:03")


def wednesday_springs_a_trap(week, gm, player, friend, third):
    with week.visit(gm, "Wed 10:00"):
        accepted(gm.post("set_deadline", limit="own", amount=1, unit=24))
        go(gm, "Wade in")
        accepted(press(gm, "save"))
    save = "{}: Roll a save on DEX against 10. If not by Thu 7 Mar, {}, the save is rolled.".format
    week.expect(player, save("Aldric", "10:00 (UTC)"), inbox="Wed 10:00", mail="Wed 10:03")
    week.expect(friend, save("Sefa", "11:00 (Europe/Berlin)"), inbox="Wed 10:00", push="Wed 10:03")
    week.expect(third, save("Borin", "10:00 (UTC)"), inbox="Wed 10:00", mail="Wed 18:00", discord="Wed 18:00")

    with week.visit(player, "Wed 12:00"):
        accepted(player.post("answer_save", hero(player).pending_rolls.get()))
    with week.visit(third, "Wed 19:00", on_the_site=False):
        buttons = {label: it for each in week.discord.public() for label, it in each.buttons.items()}
        assert "Borin" in week.on_discord["third"].presses(buttons["Roll DEX for Borin"]).text
    missed = "Sefa: You missed a deadline, so the save is rolled"
    week.expect(friend, missed, inbox="Thu 10:00", push="Thu 10:03")
    rolls = "The rolls are in. Say what follows", "The rolls that you asked for are in"
    week.expect(gm, *rolls, inbox="Thu 10:00", mail="Thu 10:03")


def a_fight_runs_itself_until_saturday(week, gm, player, friend, third):
    def declare(name, number, by):
        return f"{name}: Declare for round {number}. If not by {by}, the last declaration stands."

    with week.visit(gm, "Thu 15:00"):
        accepted(gm.post("dismiss_prompt", prompt("save")))
        accepted(gm.post("let_fights_run", on="on"))
        party = [hero(each).pk for each in (player, friend, third)]
        accepted(gm.post("quick_fight", line="Millstone 1/900", characters=party, shown="named"))
        fight = Fight.objects.get()
        accepted(gm.post("add_foes", fight, line="Gloomfang 1/900", shown="hidden"))
    week.expect(player, declare("Aldric", 1, "Fri 8 Mar, 15:00 (UTC)"), inbox="Thu 15:00", mail="Thu 15:03")
    berlin = "Fri 8 Mar, 16:00 (Europe/Berlin)"
    week.expect(friend, declare("Sefa", 1, berlin), inbox="Thu 15:00", push="Thu 15:03")
    # It is answered before the digest's hour, so Thursday has no digest.
    week.expect(third, declare("Borin", 1, "Fri 8 Mar, 15:00 (UTC)"), inbox="Thu 15:00")

    for person, time in ((third, "Thu 16:00"), (player, "Thu 17:00"), (friend, "Thu 21:00")):
        with week.visit(person, time):
            accepted(person.post("ready", fight))
    by, berlin = "Fri 8 Mar, 21:00 (UTC)", "Fri 8 Mar, 22:00 (Europe/Berlin)"
    week.expect(player, declare("Aldric", 2, by), inbox="Thu 21:00", mail="Thu 21:03")
    week.expect(friend, declare("Sefa", 2, berlin), inbox="Thu 21:00", push="Fri 07:00")
    week.expect(third, declare("Borin", 2, by), inbox="Thu 21:00", mail="Fri 18:00", discord="Fri 18:00")

    for person, time in ((friend, "Fri 08:00"), (third, "Fri 19:00")):
        with week.visit(person, time):
            accepted(person.post("ready", fight))
    by, berlin = "Sat 9 Mar, 21:00 (UTC)", "Sat 9 Mar, 22:00 (Europe/Berlin)"
    missed = "Aldric: You missed a deadline, so the last declaration stands"
    week.expect(player, declare("Aldric", 3, by), missed, inbox="Fri 21:00", mail="Fri 21:03")
    week.expect(friend, declare("Sefa", 3, berlin), inbox="Fri 21:00", push="Sat 07:00")
    # The fight is over before Saturday's digest.
    week.expect(third, declare("Borin", 3, by), inbox="Fri 21:00")

    with week.visit(gm, "Sat 12:00"):
        assert Fight.objects.get().round == 3
        accepted(gm.post("end_fight", fight, ending="broken-off"))


def sunday_finds_a_player_away(week, gm, player, friend, spectator):
    with week.visit(player, "Sat 13:00"):
        accepted(player.post("go_away", back_on="2030-03-11"))
    with week.visit(gm, "Sun 10:00"):
        post = say(gm, "The wheel stops.\n/ask player", voice="narrator")
    asked = f"Narrator: The wheel stops.\n{ASKED}. If not by Mon 11 Mar, 10:00 (UTC), the question lapses."
    week.expect(player, asked, inbox="Sun 10:00")
    week.expect(spectator, "Narrator: The wheel stops.", inbox="Sun 10:00", mail="Sun 10:03")

    with week.visit(friend, "Sun 11:00"):
        say(friend, "Table talk tells nobody.")
    with week.visit(gm, "Sun 12:00"):
        accepted(edit(gm, post, "The wheel stops above @Sefa."))
    week.expect(
        friend,
        "gm mentioned you. Narrator: The wheel stops above @Sefa.",
        inbox="Sun 12:00",
        push="Sun 12:03",
    )
    with week.visit(spectator, "Sun 15:00"):
        pass

    asked = asked.replace("The wheel stops.", "The wheel stops above @Sefa.")
    week.expect(player, asked, inbox="next Mon 00:00", mail="next Mon 00:03")
    with week.visit(player, "next Mon 08:00"):
        say(player, "/r 2d6")
    week.expect(gm, "Everyone has said what they do", inbox="next Mon 08:00", mail="next Mon 08:03")


def hero(person):
    return Character.objects.get(player=person.user)


def got(name, *ways):
    return {(name, way) for way in ("table", "inbox", *ways)}


def test_a_week_in_a_dungeon_tells_each_person_what_they_should_hear_and_no_secret(begin):
    week, group, third = begin("tnt")
    gm, player, friend, spectator = group.gm, group.player, group.friend, group.spectator
    for name, person in (("aldric", player), ("sefa", friend), ("borin", third)):
        group.hero(name, person)
    accepted(gm.post("require_approval", on="on"))
    week.start()

    scene = monday_opens_the_mill(week, gm, player, friend, third, spectator)
    tuesday_brings_the_other_answers(week, gm, friend, third, spectator, scene)
    wednesday_springs_a_trap(week, gm, player, friend, third)
    a_fight_runs_itself_until_saturday(week, gm, player, friend, third)
    sunday_finds_a_player_away(week, gm, player, friend, spectator)
    week.until("next Mon 12:00")

    assert week.nobody_met()
    assert not (wrong := week.differences()), "\n".join(wrong)
    for secret in THE_GMS_OWN:
        assert week.who_got(secret) == {("gm", "table")}, secret
    assert week.who_got("tallowmark") == {("gm", "table"), *got("player", "mail")}
    assert week.who_got("pennyroyal") == {("friend", "table"), *got("third", "mail")}
    assert week.who_got("ashlantern") == {("gm", "table"), *got("friend", "push"), *got("third", "mail")}
    for public in ("The mill leans", "Round 2: the party"):
        assert ("everybody", "channel") in week.who_got(public)


def test_three_days_of_the_dice_pool_game_do_the_same(begin):
    week, group, third = begin("pool")
    gm, player, friend, spectator = group.gm, group.player, group.friend, group.spectator
    mira, oswin = travellers(group)
    week.start()

    with week.visit(gm, "Mon 21:00"):
        accepted(gm.post("set_deadline", limit="own", amount=1, unit=24))
        accepted(gm.post("enter_adventure", prepared(gm, MILL % "test Body")))
        go(gm, "Wade in")
        accepted(press(gm, "test"))
        say(gm, "Watch, @third. %% Quillwort owns it. %%", voice="narrator")
        say(gm, "/w third You know the tallowmark.")
    test = "{}: Roll a test of Body at Average. If not by Tue 5 Mar, {}, the test is rolled.".format
    week.expect(player, test(mira, "21:00 (UTC)"), inbox="Mon 21:00", mail="Mon 21:03")
    week.expect(friend, test(oswin, "22:00 (Europe/Berlin)"), inbox="Mon 21:00", push="Tue 07:00")
    week.expect(spectator, "Narrator: Watch, @third.", inbox="Mon 21:00", mail="Mon 21:03")
    mention, whisper = (
        "gm mentioned you. Narrator: Watch, @third.",
        "gm whispers to third: You know the tallowmark.",
    )
    week.expect(third, mention, whisper, inbox="Mon 21:00", mail="Tue 18:00")
    week.expect(third, mention, discord="Tue 18:00")

    with week.visit(friend, "Tue 08:00"):
        accepted(friend.post("answer_test", PendingSkillTest.objects.get(character=oswin)))
    missed = f"{mira}: You missed a deadline, so the test is rolled"
    week.expect(player, missed, inbox="Tue 21:00", mail="Tue 21:03")
    rolls = "The rolls are in. Say what follows", "The rolls that you asked for are in"
    week.expect(gm, *rolls, inbox="Tue 21:00", mail="Tue 21:03")

    with week.visit(gm, "Wed 09:00"):
        accepted(gm.post("dismiss_prompt", prompt("save")))
        accepted(gm.post("let_fights_run", on="on"))
        party = [mira.pk, oswin.pk]
        accepted(gm.post("begin_conflict", npcs="2 Bandit, Body 3", shown="named", who=party))
        accepted(gm.post("join_conflict", Conflict.objects.get(), npcs="Gloomfang, Body 1", shown="hidden"))
    ready = "{}: Get ready for round {}. If not by Thu 7 Mar, {}, the last skill and rival stand.".format
    week.expect(player, ready(mira, 1, "09:00 (UTC)"), inbox="Wed 09:00", mail="Wed 09:03")
    week.expect(friend, ready(oswin, 1, "10:00 (Europe/Berlin)"), inbox="Wed 09:00", push="Wed 09:03")
    for person, character, time in ((player, mira, "Wed 10:00"), (friend, oswin, "Wed 11:00")):
        with week.visit(person, time):
            accepted(person.post("contender_ready", Contender.objects.get(character=character), round=1))
    week.expect(player, ready(mira, 2, "11:00 (UTC)"), inbox="Wed 11:00", mail="Wed 11:03")
    week.expect(friend, ready(oswin, 2, "12:00 (Europe/Berlin)"), inbox="Wed 11:00", push="Wed 11:03")
    for person, time in ((third, "Wed 12:00"), (spectator, "Wed 13:00")):
        with week.visit(person, time):
            pass
    week.until("Wed 19:00")

    assert week.nobody_met()
    assert not (wrong := week.differences()), "\n".join(wrong)
    for secret in THE_GMS_OWN:
        assert week.who_got(secret) == {("gm", "table")}, secret
    assert week.who_got("tallowmark") == {("gm", "table"), *got("third", "mail")}
