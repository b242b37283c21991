import pytest

from campaign.models import Webhook
from campaign.notices.channels import Message
from campaign.notices.discord_mention import CHANNEL as MENTION
from characters.saves import actions as saves
from delvekeep import tasks
from plumbing.models import Job
from table.chat import send_line
from table.posts import editing
from table.posts.voices import Voice
from table.scenes import actions as scenes, within
from tests.campaign.notices.reaching import Clock


def test_public_posts_are_mirrored_once_a_gm_asks_and_never_a_secret(there, discord, gm, player, later):
    player.do(send_line, "Too early")
    later()
    gm.post("connect_discord", topics=["posts"])
    gm.do(send_line, "**Halt.**\n\n10. Who? [[/r 1d1+4]]\n\n:::secret\nA spy\n:::", voice=Voice(name="Guard"))
    player.do(send_line, "/w friend Psst")
    player.do(send_line, "Rash words")
    player.do(editing.delete, player.last_event().number)
    later()
    (post,) = discord.public()
    assert post.text.startswith("**gm**\nGuard: Halt.\n") and post.text.endswith("Who? [1d1+4 = 5]")


def test_a_side_scene_and_its_save_stay_out_even_once_shown(there, discord, gm, player, aldric, later):
    gm.post("connect_discord", topics=["posts", "rolls"])
    scene = gm.do(scenes.open_scene, "The cellar", [player.seat.membership])

    def aside(act, action, *given):
        with within(act, scene.number):
            action(act, *given)

    gm.do(aside, send_line, "A rat speaks")
    gm.do(aside, saves.ask, [aldric], saves.SaveRequest("DEX", 10))
    answer = there.player.types("save")
    gm.do(scenes.show, scene)
    later()
    assert answer.ephemeral and "→" in answer.text and not discord.public()


@pytest.mark.slow
def test_a_channel_that_the_bot_may_not_write_in_stops_and_the_gm_is_told(there, discord, gm, later):
    later()
    discord.troubles = [(403, {"code": 50013})]
    gm.do(send_line, "/r 1d6")
    later()
    assert "The bot may not write in the channel" in gm.get("discord").text
    there.gm.types("bind")
    gm.do(send_line, "/r 2d6")
    later()
    assert ["2d6" in each.text for each in discord.public()] == [True]


@pytest.mark.slow
def test_a_message_that_is_sent_again_after_a_crash_shows_once(there, discord, gm, later):
    before = Webhook.objects.get().posted_through
    gm.do(send_line, "/r 1d6")
    later()
    Webhook.objects.update(posted_through=before)
    gm.do(send_line, "/r 2d6")
    later()
    assert len(discord.public()) == 2


def test_a_mention_pings_its_reader_alone_and_once(there, discord, group):
    user = group.player.user
    assert not MENTION.addresses(user)
    group.player.client.post("/accounts/discord/", {"mentions": "on"})
    (address,) = MENTION.addresses(user)
    lines = [f"<@{there.gm.id}> @everyone " + "*" * 500] * 30
    for _ in range(2):
        MENTION.send(address, Message(user, group.campaign.pk, "Your turn", lines, "/", 1, "one"))
    (mention,) = discord.public()
    assert mention.pings == mention.body["allowed_mentions"]["users"] == [there.player.id]
    assert "And 24 more." in mention.text and not MENTION.addresses(group.spectator.user)


@pytest.mark.slow
def test_the_rest_of_an_answer_outlasts_an_outage_and_its_token_is_then_erased(there, discord, later):
    later()
    discord.troubles = [(502, {})]
    there.player.types("say", text="/dance " + "word " * 500 + "end")
    assert "token-" in str(Job.objects.filter(state="waiting").get().arguments)
    tasks.sweep_jobs()
    assert discord.messages[-1].text.endswith("end") and "token-" not in str(list(Job.objects.values()))


@pytest.mark.parametrize("secrecy", ["public", "private"])
def test_only_a_save_that_is_asked_for_in_public_pings_its_player(
    there, discord, group, aldric, monkeypatch, secrecy
):
    group.player.client.post("/accounts/discord/", {"mentions": "on"})
    clock = Clock(monkeypatch)
    group.gm.do(saves.ask, [aldric], saves.SaveRequest("DEX", 10, "poison", secrecy))
    clock.passes(minutes=30)
    assert [each.pings for each in discord.public()] == (
        [[], [there.player.id]] if secrecy == "public" else []
    )
