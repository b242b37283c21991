"""Discord for any test: import `stand_in` and `discord` into its conftest."""

import re
from concurrent.futures import Future

import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from delvekeep.discord import endpoint, late, signature
from tests.delvekeep.discord.stand_in import APPLICATION, BOT_TOKEN, ENDPOINT, PUBLIC_KEY, Discord, divert

FIELDS = {"application_id": APPLICATION, "public_key": PUBLIC_KEY, "bot_token": BOT_TOKEN}


@pytest.fixture
def stand_in(monkeypatch):
    """Only the service. Give it a `send` that reaches a site."""
    service = Discord()
    divert(service.port, monkeypatch.setattr)
    yield service
    cache.clear()
    service.close()


@pytest.fixture
def discord(stand_in, guarded, monkeypatch):
    """A site with an application. Other threads cannot see a test's transaction, so all runs in this one."""
    owed = []

    def at_once(work):
        done = Future()
        done.set_result(work())
        return done

    def interact(payload, first=stand_in.interact):
        answer = first(payload)
        while owed:
            owed.pop(0)()
        return answer

    monkeypatch.setattr(endpoint, "in_background", at_once)
    monkeypatch.setattr(signature, "public_key", signature.stored_key)
    monkeypatch.setattr(late, "shortly", owed.append)
    caller = Client(enforce_csrf_checks=True)
    stand_in.send = lambda body, headers: caller.post(ENDPOINT, body, "application/json", headers=headers)
    stand_in.interact, stand_in.owner = interact, add_application()
    return stand_in


def add_application():
    """Gives the client of the site's owner."""
    owner = Client()
    owner.force_login(User.objects.create_user("keeper", is_site_owner=True))
    assert owner.post("/site/discord/", FIELDS).status_code == 302
    return owner


def code_for(member):
    return re.search(r'id="discord-code"[^>]*value="([^"]+)"', member.client.post("/accounts/discord/").text)[
        1
    ]


def linked(discord, member, mentions=False):
    """The person on Discord who is this one of `tests.cast`."""
    person = discord.person(member.user.username)
    assert "You are linked" in person.types("link", code=code_for(member)).text
    if mentions:
        member.client.post("/accounts/discord/", {"mentions": "on"})
    return person
