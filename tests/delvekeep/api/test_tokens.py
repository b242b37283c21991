import re
from types import SimpleNamespace
from unittest.mock import Mock

from django.core.cache.backends.redis import RedisCache
from django.test import Client
from redis import ConnectionError as RedisDown

from accounts.models import ApiToken
from campaign.api import gate
from plumbing.cache import SharedCache
from tests.delvekeep.api.calling import Caller, faults

PAGE = "/accounts/tokens/"


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(player, friend):
    secret = re.search(r"dk_[\w-]{43}", player.client.post(PAGE, {"name": "Dice bot"}).text)[0]
    script, row = Client(headers={"Authorization": f"Bearer {secret}"}), ApiToken.objects.get()
    listed = player.client.get(PAGE).text
    assert "Dice bot" in listed
    assert secret not in listed + str(vars(row))
    assert "a token of that name" in player.client.post(PAGE, {"name": "Dice bot"}).text
    friend.client.post(PAGE + "revoke/", {"token": row.pk})
    assert script.get("/api/v1/campaigns").json()["items"][0]["role"] == "player"
    player.client.post(PAGE + "revoke/", {"token": row.pk})
    assert faults(script.get("/api/v1/campaigns")) == (401, ["Authorization"])


def test_neither_a_session_nor_a_closed_account_gets_in(player):
    assert player.client.get("/api/v1/campaigns").status_code == 401
    caller = Caller(player)
    player.user.is_active = False
    player.user.save()
    assert caller.get().status_code == 401


def test_a_read_only_token_reads_and_cannot_roll(gm):
    caller = Caller(gm, read_only=True)
    assert caller.get().status_code == 200
    assert caller.post("/roll", {"expression": "2d6"}).status_code == 403


def two_a_minute(monkeypatch):
    monkeypatch.setattr(gate, "REQUESTS", 2)
    monkeypatch.setattr(gate, "time", SimpleNamespace(time=lambda: 45))


def test_the_limit_is_by_account_and_says_how_long_to_wait(gm, player, monkeypatch):
    two_a_minute(monkeypatch)
    answers = [Caller(gm).get() for _ in range(3)]
    assert [each.status_code for each in answers] == [200, 200, 429]
    assert (answers[2]["Retry-After"], faults(answers[2])) == ("15", (429, [None]))
    assert Caller(player).get().status_code == 200


def test_the_api_answers_and_still_limits_while_redis_is_down(gm, monkeypatch):
    two_a_minute(monkeypatch)
    for method in ("add", "incr"):
        monkeypatch.setattr(RedisCache, method, Mock(side_effect=RedisDown))
    monkeypatch.setattr(gate, "cache", SharedCache("redis://unused", {}))
    assert [Caller(gm).get().status_code for _ in range(3)] == [200, 200, 429]
