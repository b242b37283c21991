"""A moved clock with the schedule behind it, and ways to be reached."""

import re
from datetime import UTC, datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.actions import change_email
from accounts.models import User
from campaign.notices.channels import Channel
from characters.saves import actions as saves
from delvekeep import tasks

SENT = []


def _stand_in(key, **more):
    return Channel(
        key=key,
        name=key.title(),
        addresses=lambda user: [f"{key}:{user}"],
        service=lambda address: key,
        send=lambda address, message: SENT.append((address, message)),
        template="components/bare.html",
        **more,
    )


PHONE, HALL = _stand_in("phone"), _stand_in("hall", shared=True)


class Clock:
    def __init__(self, monkeypatch):
        self.now = datetime(2030, 3, 4, 12, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        # A model's default is bound to the real function, which reads this.
        monkeypatch.setattr(timezone, "datetime", self._datetime())

    def _datetime(self):
        return type("datetime", (datetime,), {"now": staticmethod(lambda tz=None: self.now)})

    def passes(self, **span):
        self.now += timedelta(**span)
        tasks.sweep_jobs()
        tasks.sweep_notices()


def sent_to(person, channel="phone"):
    """Each message's lines, since this was last asked."""
    theirs = [each for each in SENT if each[0] == f"{channel}:{person.user}"]
    SENT[:] = [each for each in SENT if each not in theirs]
    return [list(message.lines) for _, message in theirs]


def unread(person):
    return User.objects.get(pk=person.user.pk).unread_notices


def ask(gm, *who, attribute="DEX", **more):
    gm.do(saves.ask, list(who), saves.SaveRequest(attribute, 10, **more))


def choose(person, **choices):
    usual = {"timing": "at_once", "quiet_from": 22, "quiet_until": 8, "digest_hour": 18}
    return person.client.post(reverse("notice_choices"), usual | choices)


def link_in(message, part):
    return re.search(rf"http\S+{part}\S+", message.text)[0]


def subscribe_by_mail(person, server):
    """As a person does it: they ask for the link, and open it."""
    change_email(person.user, f"{person.user}@example.org")
    person.client.post(reverse("notices_by_mail"), {"on": "on"})
    tasks.sweep_jobs()
    assert person.client.post(link_in(server.received.pop(), "/confirm/")).status_code == 302
