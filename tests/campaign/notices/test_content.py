from io import BytesIO

import pytest
from django.urls import reverse

from accounts.actions import set_time_zone
from campaign.deadlines.actions import set_deadline
from campaign.models import Delivery, Membership, Notice, NoticeChoices
from characters.pool import skill_tests
from characters.pool.hands import Approach
from characters.roster.actions import lend
from delvekeep.archive.export_campaign import export_campaign
from delvekeep.archive.import_campaign import import_campaign
from delvekeep.deletion.delete_account import delete_account
from rules.pool.skill_tests import Difficulty
from table.chat import send_line
from table.posts import editing
from table.scenes.actions import open_scene
from tests.campaign.notices.reaching import ask, choose, sent_to
from tests.characters.pool.company import travellers

pytestmark = pytest.mark.usefixtures("stand_ins")


def test_a_notice_gives_the_deadline_in_the_readers_zone_and_its_default(clock, gm, player, aldric):
    set_time_zone(player.user, "America/New_York")
    gm.do(set_deadline, 24)
    ask(gm, aldric)
    clock.passes(minutes=3)
    due = "Aldric: Roll a save on DEX against 10. If not by Tue 5 Mar, {}, the save is rolled."
    assert sent_to(player) == [[due.format("07:00 (America/New York)")]]
    assert sent_to(player, "hall") == [[due.format("12:00 (UTC)")]]


def test_a_post_is_quoted_as_it_stands_when_the_notice_goes(clock, gm, player):
    for text in ("/w player The key is under the mat", "/w player The **cook** did it"):
        gm.do(send_line, text)
    number = gm.last_event().number
    clock.passes(minutes=1)
    gm.do(editing.delete, number - 1)
    gm.do(editing.edit, number, editing.OwnPost(gm.seat, number).version, "The *butler* did it", "")
    clock.passes(minutes=2)
    assert sent_to(player) == [["gm whispers to player: The butler did it"]]


def test_the_story_goes_to_those_who_follow_it_and_table_talk_to_those_it_mentions(clock, gm, player, friend):
    choose(player, **{f"campaign_{gm.campaign.pk}": "posts"})
    gm.post("chat", text="Rain falls.", voice="narrator")
    gm.post("chat", text="Pizza, @friend?")
    clock.passes(minutes=3)
    for channel in ("phone", "hall"):
        assert sent_to(player, channel) == [["Narrator: Rain falls."]]
        assert sent_to(friend, channel) == [["gm mentioned you: Pizza, @friend?"]]


def test_a_side_scene_reaches_its_own_people_and_no_shared_channel(clock, gm, player, friend):
    Membership.objects.update(following="posts")
    scene = gm.do(open_scene, "The cellar", [player.seat.membership])
    gm.post("chat", text="A rat, @player.", voice="narrator", scene=scene.number)
    clock.passes(minutes=3)
    assert sent_to(player) == [["Side scene “The cellar” · gm mentioned you. Narrator: A rat, @player."]]
    assert not (sent_to(player, "hall") or sent_to(friend) or sent_to(friend, "hall"))


def test_a_blind_roll_stays_out_of_a_shared_channel_when_a_public_loan_passes_it_on(
    clock, gm, friend, aldric
):
    ask(gm, aldric, secrecy="blind")
    gm.do(lend, aldric, friend.user.pk)
    clock.passes(minutes=3)
    assert (len(sent_to(friend)), sent_to(friend, "hall")) == (1, [])


@pytest.mark.parametrize(("secrecy", "shared"), [("public", True), ("private", False)])
def test_the_dice_pool_game_tells_of_its_tests(clock, pool_group, secrecy, shared):
    hero, test = (
        travellers(pool_group)[0],
        skill_tests.SkillTest(Approach("Body"), Difficulty.HARD, secrecy=secrecy),
    )
    pool_group.gm.do(skill_tests.ask, [hero], test)
    clock.passes(minutes=3)
    told = [[f"{hero}: Roll a test of Body at Hard"]]
    assert (sent_to(pool_group.player), sent_to(pool_group.player, "hall")) == (told, told * shared)


@pytest.mark.slow
def test_an_imported_campaign_tells_nobody_of_its_history(clock, group, gm, player):
    player.do(send_line, "/w gm An old secret")
    archive = BytesIO()
    export_campaign(gm.user, gm.campaign.pk, archive)
    copy = import_campaign(group.outsider.user, BytesIO(archive.getvalue()))
    clock.passes(minutes=3)
    assert len(sent_to(gm)) == 1
    assert not Notice.objects.filter(member__campaign=copy).exists()


@pytest.mark.slow
def test_a_deleted_account_leaves_no_notice_choice_or_address(clock, gm, player):
    choose(player, timing="digest")
    gm.do(send_line, "/w player Farewell")
    player.client.post(reverse("test_notices"))
    clock.passes(minutes=3)
    rows = (Notice.objects, NoticeChoices.objects, Delivery.objects)
    assert all(each.exists() for each in rows)
    delete_account(player.user)
    assert not any(each.exists() for each in rows)


def test_a_whispered_roll_is_told_to_its_hearer_alone(clock, gm, player, friend, aldric):
    gm.do(send_line, "/w Aldric /r 1d6")
    total = gm.last_event().lines[0]["total"]
    clock.passes(minutes=3)
    assert sent_to(player) == [[f"gm whispers a roll to Aldric (player): 1d6 = {total}"]]
    assert not (sent_to(player, "hall") or sent_to(friend))


def test_a_post_keeps_its_rows_and_none_can_pass_for_the_sites_own(clock, gm, player):
    gm.do(send_line, "/w player The Dry Bucket\n\n- one\n- two")
    clock.passes(minutes=3)
    [[line]] = sent_to(player)
    assert [row for row in line.split("\n") if row.strip("> ")] == [
        "gm whispers to player: The Dry Bucket",
        "> - one",
        "> - two",
    ]


@pytest.mark.parametrize("following", ["turns", "posts"])
@pytest.mark.parametrize("typed", [["Wind.\n/ask player"], ["Wind.", "/ask player"]])
def test_a_question_follows_its_post_once_and_names_its_scene(clock, gm, player, typed, following):
    Membership.objects.update(following=following)
    scene = gm.do(open_scene, "The cellar", [player.seat.membership])
    for text in typed:
        gm.post("chat", text=text, voice="narrator", scene=scene.number)
    clock.passes(minutes=3)
    assert sent_to(player) == [
        ["Side scene “The cellar” · Narrator: Wind.\n> What do you do? Answer in character"]
    ]
    assert not sent_to(player, "hall")


@pytest.mark.parametrize(
    ("how", "terms", "shared"),
    [
        ({}, " against 10 (the pit)", True),
        ({"veiled": True}, " (the pit)", True),
        ({"secrecy": "private"}, " against 10 (the pit)", False),
        ({"secrecy": "blind"}, "", False),
    ],
)
def test_a_save_gives_as_much_of_its_terms_as_its_player_may_know(
    clock, gm, player, aldric, how, terms, shared
):
    ask(gm, aldric, reason="the pit", **how)
    clock.passes(minutes=3)
    told = [[f"Aldric: Roll a save on DEX{terms}"]]
    assert (sent_to(player), sent_to(player, "hall")) == (told, told * shared)
