import logging
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import DiscordApplication, DiscordLink, Webhook
from delvekeep import tasks
from delvekeep.recovery.forms import end_credentials
from plumbing.models import Job
from tests.delvekeep.discord.fixtures import FIELDS, code_for, linked
from tests.delvekeep.discord.stand_in import APPLICATION, BOT_TOKEN, ENDPOINT

PAGE = "/site/discord/"


def test_the_commands_are_registered_once_after_a_pause_and_the_token_is_never_shown(discord, later, caplog):
    caplog.set_level(logging.DEBUG)
    discord.troubles = [(429, {"retry_after": 30})]
    later()
    assert Job.objects.get().next_try > timezone.now() + timedelta(seconds=20) and not discord.commands
    later()
    tasks.register_commands()
    later()
    assert len(discord.requests) == 2
    assert {"roll", "save", "sheet", "say", "waiting"} < {each["name"] for each in discord.commands}
    page = discord.owner.get(PAGE).text
    assert "are registered" in page and ENDPOINT in page and f"client_id={APPLICATION}" in page
    refused = discord.owner.post(PAGE, FIELDS | {"public_key": "short"}).text
    assert BOT_TOKEN not in str([page, refused, caplog.text, *Job.objects.values()])


@pytest.mark.parametrize(
    ("wrong", "told"),
    [({"bot_token": BOT_TOKEN + "x"}, "refuses the bot"), ({"application_id": "1" * 18}, "not that of this")],
)
def test_the_owner_is_told_what_discord_refuses(discord, later, wrong, told):
    discord.owner.post(PAGE, FIELDS | wrong)
    later()
    assert told in discord.owner.get(PAGE).text and not discord.commands


@pytest.mark.slow
def test_only_the_owner_changes_or_removes_the_application(there, discord, gm):
    assert {gm.client.post(each, FIELDS).status_code for each in (PAGE, f"{PAGE}remove/")} == {403}
    discord.owner.post(PAGE, FIELDS | {"bot_token": ""})
    assert DiscordApplication.objects.get().bot_token == BOT_TOKEN
    discord.owner.post(f"{PAGE}remove/")
    assert discord.post({"type": 1}).status_code == 401 and not Webhook.objects.exists()


def test_a_code_works_once_however_it_is_typed_and_not_for_long(discord, player):
    code, person = code_for(player), discord.person("one")
    assert "Link your account first" in person.types("waiting").text
    assert "linked to **player**" in person.types("link", code=f" {code.lower().replace('-', ' ')} ").text
    assert "wrong, used" in discord.person("two").types("link", code=code).text
    player.client.post("/accounts/discord/", {"unlink": 1})
    code = code_for(player)
    DiscordLink.objects.update(code_until=timezone.now())
    assert "wrong, used" in person.types("link", code=code).text
    assert "Link your account first" in person.types("waiting").text


def test_guessing_is_limited(discord, player, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    code, person = code_for(player), discord.person("one")
    for guess in "23456":
        person.types("link", code=guess * 10)
    assert "too many codes" in person.types("link", code=code).text


def test_recovering_an_account_ends_its_link(discord, player):
    person = linked(discord, player)
    end_credentials(player.user)
    assert "Link your account first" in person.types("waiting").text
