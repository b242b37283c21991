import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.actions import change_email, set_time_zone
from campaign.models import Campaign
from delvekeep import tasks
from plumbing.models import Job
from world.models import Night


@pytest.fixture(autouse=True)
def mail_server(settings):
    settings.SENDS_EMAIL = True


def test_an_invitation_is_mailed_and_a_name_cannot_add_a_header(gm, later, mailoutbox):
    Campaign.objects.update(name="Tom & Co\nBcc: eve@example.org")
    assert "email" in gm.post("invite", role="player", days=7, email="ann").json()["errors"]
    gm.post("invite", role="player", days=7, email="ann@example.org")
    later()
    [mail] = mailoutbox
    assert mail.recipients() == ["ann@example.org"]
    assert mail.message()["Subject"] == "Delvekeep: join Tom & Co Bcc: eve@example.org"
    assert Client().get(re.search(r"http\S+", mail.body)[0]).status_code == 200


def test_a_site_without_mail_asks_for_no_address(gm, settings):
    assert 'name="email"' in gm.get("people").text
    settings.SENDS_EMAIL = False
    assert 'name="email"' not in gm.get("people").text


def test_a_reset_link_is_never_stored(player, later, mailoutbox):
    change_email(player.user, "ann@example.org")
    Client().post("/accounts/password/reset/", {"email": "ann@example.org"})
    assert "/key/" not in str(Job.objects.values().get())
    later()
    assert "/key/" in mailoutbox[0].body
    assert "/key/" not in str(Job.objects.values().get())


def test_each_member_who_wants_one_is_reminded_once_in_their_own_zone(group, later, mailoutbox, monkeypatch):
    start = datetime(2030, 3, 1, 19, tzinfo=UTC)
    for person in (group.gm, group.player, group.friend):
        change_email(person.user, f"{person.user}@example.org")
    set_time_zone(group.player.user, "Asia/Tokyo")
    group.friend.client.post("/accounts/email/reminders/", {"on": "off"})
    Night.objects.create(campaign=group.campaign, starts_at=start, state="fixed")
    Night.objects.create(campaign=group.campaign, starts_at=start, state="proposed")
    for hours, sent in [(25, 0), (23, 2), (2, 2)]:
        monkeypatch.setattr(timezone, "now", lambda hours=hours: start - timedelta(hours=hours))
        tasks.queue_reminders()
        later()
        assert len(mailoutbox) == sent
    assert {mail.to[0]: mail.subject.partition(", ")[2] for mail in mailoutbox} == {
        "gm@example.org": "Friday 1 March at 19:00",
        "player@example.org": "Saturday 2 March at 04:00",
    }
