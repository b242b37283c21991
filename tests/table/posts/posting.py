"""What tests of posts do again and again."""

import re

from campaign.awaited.waits import waiting_for
from campaign.models import Event
from delvekeep.search import search


def say(person, text, **fields):
    """The Event of the post."""
    before = person.last_event().number
    answer = person.post("chat", text=text, **fields)
    assert answer.status_code == 200, answer.text
    return Event.objects.get(campaign=person.campaign, number=before + 1)


def refused(answer):
    assert answer.status_code == 422, answer.text
    return " ".join(each for messages in answer.json()["errors"].values() for each in messages)


def drawn(person, event):
    """Its entry in this person's log, or ""."""
    entry = re.search(
        rf'(?s)id="event-{event.number}".*?(?=<li class="entry|</main>)', person.get("log").text
    )
    return entry[0] if entry else ""


def opened(person, event):
    """The fields of the panel that edits it."""
    return person.get("edit_post", event.number).context["panel"].form.initial


def edit(person, event, text, **fields):
    return person.post("edit_post", event.number, **opened(person, event) | {"text": text} | fields)


def finds(person, words):
    return any(each.hits for each in search(person.seat, words) if each.key == "log")


def waits(person, *codes):
    return [wait for wait in waiting_for(person.seat.membership) if wait.what in codes]
