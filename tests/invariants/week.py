"""A week on a moved clock, with the real schedule behind it and a record of all that each person is told."""

import html
import re
from collections import defaultdict
from contextlib import contextmanager
from datetime import timedelta
from itertools import pairwise, zip_longest

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.module_loading import import_string

from campaign.models import Event, Notice

DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", "next Mon"]
TICK, BUSY = timedelta(seconds=15), timedelta(seconds=210)


def items_in(markup):
    return [html.unescape(each) for each in re.findall(r'id="item-[\d-]+">([^<]*)<', markup)]


class Week:
    """Times are in UTC, to the minute. A way is "inbox", "mail", "push" or "discord"."""

    def __init__(self, clock, people, mail_server, discord):
        self.clock, self.mail_server, self.discord = clock, mail_server, discord
        self.people, self.campaign = {each.user.username: each for each in people}, people[0].campaign
        self.monday = clock.now.replace(hour=0)
        # By a person's name.
        self.phones, self.on_discord = {}, {}
        # By name and way: each message's time and lines, and the whole of them as they came.
        self.expected, self.told, self.whole = defaultdict(list), defaultdict(list), defaultdict(str)
        self.visits, self._ran, self._notices, self._posted = [], {}, {}, 0
        self._first, self._latest, self._stirred = 0, 0, clock.now

    def start(self):
        """Whatever has been done so far was done together, on a game night."""
        for person in self.people.values():
            self.look(person)
        self._first = person.last_event().number

    @property
    def time(self):
        return f"{DAYS[(self.clock.now - self.monday).days]} {self.clock.now:%H:%M}"

    def until(self, time):
        """The clock moves by 15 seconds around anything that happens or falls due, and else by the hour."""
        day, hour, minute = re.fullmatch(r"(.+) (\d\d):(\d\d)", time).groups()
        end = self.monday + timedelta(days=DAYS.index(day), hours=int(hour), minutes=int(minute))
        assert end >= self.clock.now
        while (now := self.clock.now) < end:
            due = self.campaign.due_at
            busy = now - self._stirred < BUSY or (due and due - now < BUSY)
            next_hour = now.replace(minute=0, second=0) + timedelta(hours=1)
            self.clock.now = min(now + TICK if busy else next_hour, end)
            self._run_schedule()
            self._take_delivery()

    @contextmanager
    def visit(self, person, time, on_the_site=True):
        """They open their inbox and the table, and have the table in sight until they leave."""
        self.until(time)
        arrived = self._stirred = self.clock.now
        if on_the_site:
            self.whole[person.user.username, "inbox"] += person.client.get(reverse("inbox")).text
        yield
        if on_the_site:
            self.look(person)
        self.visits.append((person.user.pk, arrived, self.clock.now))

    def look(self, person):
        page = person.get("table").text
        self.whole[person.user.username, "table"] += page
        number = re.search(r'data-at="(\d+)"', page)[1]
        assert person.post("seen", seen=number, read=number).status_code == 200

    def expect(self, person, *lines, **time_by_way):
        for way, time in time_by_way.items():
            self.expected[person.user.username, way].append((time, list(lines)))

    def differences(self):
        """For each person and way, every place in the order where they were not told what was expected."""
        return [
            f"{whose}: expected {expected}, told {told}"
            for whose in sorted(self.expected.keys() | self.told.keys())
            for expected, told in zip_longest(self.expected[whose], self.told[whose])
            if expected != told
        ]

    def who_got(self, secret):
        """Each name and way. The channel is everybody's."""
        channel = " ".join(f"{each.text} {each.body}" for each in self.discord.public())
        every = self.whole | {("everybody", "channel"): channel}
        return {whose for whose, text in every.items() if secret.lower() in text.lower()}

    def nobody_met(self):
        """No visit touches the next, and whatever a person did was done in a visit of theirs."""
        deeds = Event.objects.filter(campaign=self.campaign, number__gt=self._first).exclude(actor=None)
        return all(left < arrived for (_, _, left), (_, arrived, _) in pairwise(self.visits)) and all(
            any(who == event.actor_id and arrived <= event.at <= left for who, arrived, left in self.visits)
            for event in deeds
        )

    def _run_schedule(self):
        for name, entry in settings.CELERY_BEAT_SCHEDULE.items():
            if (self.clock.now - self._ran.get(name, self.monday)).total_seconds() >= entry["schedule"]:
                self._ran[name] = self.clock.now
                import_string(entry["task"]).run()
        self.campaign.refresh_from_db(fields=["last_event", "due_at"])
        if self.campaign.last_event != self._latest:
            self._latest, self._stirred = self.campaign.last_event, self.clock.now

    def _take_delivery(self):
        for mail in self.mail_server.take():
            [address] = mail.recipients
            lines = [each.replace("\n> ", "\n") for each in re.findall(r"(?m)^- (.*(?:\n> .*)*)$", mail.text)]
            self._note(address.partition("@")[0], "mail", lines, f"{mail.items()} {mail.text}")
        for name, phone in self.phones.items():
            for shown in phone.shown:
                lines = [each.replace("\n> ", "\n") for each in re.split(r"\n(?!> )", shown["body"])]
                self._note(name, "push", lines, str(shown))
            phone.accepted.clear()
        for message in self.discord.messages[self._posted :]:
            for name in (name for name, there in self.on_discord.items() if there.id in message.pings):
                self._note(name, "discord", message.text.split("\n")[1:-1], message.text)
        self._posted = len(self.discord.messages)
        for pk, name, last_at in Notice.objects.values_list("pk", "member__user__username", "last_at"):
            if self._notices.get(pk) != last_at:
                self._notices[pk], self._stirred = last_at, self.clock.now
                self._peek_into_inbox(name)

    def _peek_into_inbox(self, name):
        """Notes its top entry, and leaves it unread."""
        with transaction.atomic():
            page = self.people[name].client.get(reverse("inbox")).text
            transaction.set_rollback(True)
        self._note(
            name, "inbox", items_in(page.partition('<ul class="rows">')[2].partition("</ul>")[0]), page
        )

    def _note(self, name, way, lines, whole):
        self.told[name, way].append((self.time, lines))
        self.whole[name, way] += whole
