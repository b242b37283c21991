import json
import logging
from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.http import http_date

from accounts.models import PushDevice, PushKey, User
from campaign.notices.channels import Message
from campaign.notices.push import payload, vapid
from campaign.notices.push.channel import CHANNEL
from delvekeep import tasks
from delvekeep.backup import write as backup
from delvekeep.backup.restore import restore
from plumbing.jobs.queue import JobFailed, TryLater
from tests.campaign.notices.push.stand_in import HANG_UP
from tests.delvekeep.backup.test_restoring import empty_the_site

MESSAGE = Message(None, 1, "Under Khazan", ["Roll a save.", "<b>Déjà</b> 山"], "/campaigns/1/#a", 2, "k")


@pytest.fixture
def reader(db, client):
    user = User.objects.create_user("reader")
    client.force_login(user)
    return user


@pytest.fixture
def phone(reader, client, push_service):
    return push_service.subscribe(client)


def send(user, **changes):
    for address in CHANNEL.addresses(user):
        CHANNEL.send(address, replace(MESSAGE, user=user, **changes))


def test_a_message_arrives_whole_signed_and_encrypted(reader, phone):
    send(reader)
    (push,) = phone.accepted
    assert push.message == {
        "title": "Under Khazan",
        "body": "Roll a save.\n<b>Déjà</b> 山",
        "url": "/campaigns/1/#a",
        "waiting": 2,
        "tag": push.headers["Topic"],
    }
    assert (push.headers["TTL"], push.headers["Urgency"]) == ("259200", "high")
    assert PushDevice.objects.get().sent_at


def test_only_a_repeat_has_the_same_tag_and_a_digest_is_not_urgent(reader, phone):
    send(reader)
    send(reader)
    send(reader, key="digest", campaign_id=None)
    first, repeat, digest = phone.accepted
    assert first.message["tag"] == repeat.message["tag"] != digest.message["tag"]
    assert digest.headers["Urgency"] == "normal"


@pytest.mark.parametrize("letter", ["a", "山", "🎲", '"', "\x01"])
@pytest.mark.parametrize("most", [payload.MOST_BYTES, payload.FEWEST_BYTES])
def test_long_text_is_cut_to_fit_and_no_shorter(letter, most):
    sent = payload.payload(replace(MESSAGE, title=letter * 500, lines=[letter * 3000] * 9), most)
    assert most - 6 <= len(sent) <= most
    assert json.loads(sent)["body"].endswith(f"{letter}…")


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_ended_is_dropped(reader, phone, status):
    phone.answers = [status]
    send(reader)
    assert phone.tried and CHANNEL.addresses(reader) == []


def test_a_passing_failure_waits_as_long_as_the_service_asks(reader, phone):
    in_an_hour = http_date((timezone.now() + timedelta(hours=1)).timestamp())
    for answer, seconds in [
        ((429, {"Retry-After": "120"}), 120),
        ((429, {"Retry-After": in_an_hour}), pytest.approx(3600, abs=60)),
        ((429, {"Retry-After": "0"}), 10),
        ((429, {"Retry-After": "9" * 30}), 86_400),
        ((429, {"Retry-After": "soon"}), 60),
        (406, 60),
        ((503, {"Retry-After": "30"}), 30),
        (500, None),
        (HANG_UP, None),
    ]:
        phone.answers = [answer]
        with pytest.raises(TryLater) as failure:
            send(reader)
        assert failure.value.seconds == seconds
    assert CHANNEL.addresses(reader)


def test_a_push_that_is_too_large_goes_again_shorter(reader, phone):
    phone.answers = [413]
    send(reader, lines=["word " * 900])
    assert phone.accepted[0].size < 1000 < phone.tried[0].size


def test_a_push_whose_topic_is_refused_goes_again_without(reader, phone):
    phone.answers = [400]
    send(reader)
    assert "Topic" not in phone.accepted[0].headers


@pytest.mark.parametrize("status", [401, 403])
def test_a_refused_signature_is_told_beside_the_device_until_a_push_works(reader, phone, client, status):
    phone.answers = [status]
    with pytest.raises(JobFailed, match="signature"):
        send(reader)
    assert "signature" in client.get(reverse("notice_choices")).text
    send(reader)
    assert "signature" not in client.get(reverse("notice_choices")).text


def test_a_redirect_is_not_followed(reader, phone, push_service):
    elsewhere = push_service.browser(phone.site_key)
    phone.answers = [(307, {"Location": elsewhere.endpoint})]
    with pytest.raises(JobFailed, match="307"):
        send(reader)
    assert not elsewhere.tried


def test_an_address_is_checked_again_before_each_push(reader, phone, settings):
    settings.PUSH_STAND_IN_PORT = None
    send(reader)
    assert not phone.tried and CHANNEL.addresses(reader) == []


def test_a_device_is_sent_nothing_that_is_for_someone_else(reader, phone):
    CHANNEL.send(CHANNEL.addresses(reader)[0], replace(MESSAGE, user=User.objects.create_user("other")))
    assert not phone.tried


def test_pushes_go_on_after_a_backup_is_restored(reader, phone, tmp_path):
    backup.write(tmp_path / "site.zip")
    empty_the_site()
    restore(tmp_path / "site.zip", 2**30)
    send(reader)
    assert phone.accepted


def test_no_log_holds_the_key_or_the_address(reader, phone, caplog):
    with caplog.at_level(logging.DEBUG):
        send(reader)
    assert caplog.text and phone.endpoint not in caplog.text
    assert PushKey.objects.get().private not in caplog.text


def test_the_pages_test_reaches_the_device(phone, client):
    client.post(reverse("test_notices"))
    tasks.sweep_notices()
    assert len(phone.shown) == 1


@pytest.mark.parametrize(
    ("sender", "hosts", "contact"),
    [
        ("The Keep <gm@example.com>", [], "gm@example.com"),
        ("delvekeep@localhost", ["127.0.0.1", "*", "keep.local", ".example.net"], "delvekeep@example.net"),
        ("delvekeep@höhle.example.net", [], "delvekeep@xn--hhle-5qa.example.net"),
        ("delvekeep@192.168.1.5", ["localhost", "[::1]"], "delvekeep@example.org"),
    ],
)
def test_the_contact_is_always_at_a_public_name(settings, sender, hosts, contact):
    settings.DEFAULT_FROM_EMAIL, settings.NAMED_HOSTS = sender, hosts
    assert vapid.contact() == f"mailto:{contact}"
