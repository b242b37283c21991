"""Discord for any test: import `stand_in`, and `discord` or `served`, into its conftest."""

import re
import socket
import threading
from concurrent.futures import Future

import httpx
import pytest
import uvicorn
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from delvekeep import asgi
from delvekeep.discord import endpoint, late, links, signature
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


@pytest.fixture
def served(transactional_db, stand_in):
    """A real server at `served.site`, in a thread of this process. It has no application yet."""
    with socket.create_server(("127.0.0.1", 0)) as door:
        server = uvicorn.Server(uvicorn.Config(asgi.application, lifespan="off", log_config=None, ws="none"))
        thread = threading.Thread(target=server.run, args=[[door]], daemon=True)
        thread.start()
        stand_in.site = f"http://127.0.0.1:{door.getsockname()[1]}"
        # The timeout is Discord's own.
        with httpx.Client(base_url=stand_in.site, timeout=3, trust_env=False) as web:
            stand_in.send = lambda body, headers: web.post(ENDPOINT, content=body, headers=headers)
            yield stand_in
        server.should_exit = True
        thread.join()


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
    assert "You are linked" in person.types("link", code=links.new_code(member.user)).text
    if mentions:
        member.client.post("/accounts/discord/", {"mentions": "on"})
    return person
