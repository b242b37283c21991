"""Signed requests, and a real server while the database is held up."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.core.cache import cache
from django.db import transaction

from campaign.engine.perform import lock
from campaign.models import Event
from delvekeep.discord import endpoint, signature
from tests.cast import gather
from tests.delvekeep.discord.conftest import seated
from tests.delvekeep.discord.fixtures import add_application

FORGER = Ed25519PrivateKey.from_private_bytes(bytes(32))


def test_a_forged_altered_or_stale_request_gets_401_and_does_nothing(there, discord):
    roll, send = there.player.command("roll", dice="1d6"), discord.send
    refused = [discord.post(roll, key=FORGER), discord.post(roll, age=400), discord.post(roll, age=-400)]
    refused += [send(b"{}", {}), send(b"{}", {"X-Signature-Ed25519": "zz", "X-Signature-Timestamp": "now"})]
    discord.send = lambda body, headers: send(body.replace(b"1d6", b"9d6"), headers)
    refused.append(discord.post(roll))
    discord.send = send
    assert {each.status_code for each in refused} == {401} and not Event.objects.filter(kind="roll")
    assert discord.post({"type": 1}).json() == {"type": 1}
    assert {discord.post(each).status_code for each in ([], {"type": 2}, roll | {"token": "../x"})} == {400}


def test_a_replay_does_nothing_and_reads_nothing(there, discord, aldric):
    roll, sheet = there.player.command("roll", dice="1d6"), there.player.command("sheet")
    answers = [discord.interact(each) for each in (roll, sheet, roll, sheet)]
    # As a restart does.
    cache.clear()
    answers.append(discord.interact(roll))
    assert ["only once" in each.text for each in answers] == [False, False, True, True, True]
    assert Event.objects.filter(kind="roll").count() == 1


@pytest.mark.slow
def test_while_the_lock_is_held_commands_are_deferred_and_then_answered(served, monkeypatch):
    monkeypatch.setattr(endpoint, "PATIENCE", 1.0)
    add_application()
    group = gather()
    there = seated(served, group)
    assert served.post({"type": 1}, key=FORGER).status_code == 401
    secrecies = ["public", "private"] * 10
    with transaction.atomic(), ThreadPoolExecutor(len(secrecies)) as crowd:
        lock(group.campaign.pk)
        answers = list(crowd.map(lambda it: there.player.types("roll", dice="1d6", secrecy=it), secrecies))
        assert all(each.ephemeral and not each.text for each in answers)
        assert there.player.is_offered("roll", "campaign") == {}
    served.wait_until(lambda: all(each.text for each in answers) and len(served.public()) == 10)
    assert ["→" in each.text for each in answers] == [False, True] * 10
    assert Event.objects.filter(kind="roll").count() == 20


@pytest.mark.slow
def test_a_signature_is_checked_while_the_database_does_not_answer(served, monkeypatch):
    add_application()
    assert served.post({"type": 1}).json() == {"type": 1}
    back, stored = threading.Event(), signature.stored_key()
    monkeypatch.setattr(signature, "stored_key", lambda: back.wait(20) and stored)
    try:
        assert served.post({"type": 1}).json() == {"type": 1}
        assert served.post({"type": 1}, key=FORGER).status_code == 401
    finally:
        back.set()
