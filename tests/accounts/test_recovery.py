import getpass

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import tokens
from accounts.actions import reset_path
from tests.accounts.conftest import PASSWORD
from tests.world.nights.test_nights import address


def by_link(user, monkeypatch):
    client = Client()
    user.refresh_from_db()
    form = client.get(reset_path(user)).url
    assert client.post(form, {"password1": PASSWORD, "password2": PASSWORD}).status_code == 302


def by_command(user, monkeypatch):
    monkeypatch.setattr(getpass, "getpass", lambda prompt: PASSWORD)
    call_command("changepassword", user.username)


def ways_in(person):
    """Makes a token, a calendar address and a sign-in, and gives a way to try all three."""
    bearer, feed = {"Authorization": f"Bearer {tokens.issue(person.user, 'Bot')}"}, address(person)
    return lambda: [
        Client().get("/api/v1/campaigns", headers=bearer).status_code,
        Client().get(feed).status_code,
        person.get("campaign").status_code,
    ]


@pytest.mark.parametrize("recover", [by_link, by_command])
def test_recovering_an_account_ends_every_other_way_into_it(player, friend, recover, monkeypatch):
    recovered, untouched = ways_in(player), ways_in(friend)
    assert recovered() == [200, 200, 200]
    recover(player.user, monkeypatch)
    assert (recovered(), untouched()) == ([401, 404, 302], [200, 200, 200])
