"""Years of play, written in bulk: the campaign with which import, export and purging are tried."""

import random
import string

from django.db import transaction

from campaign.log import index as log
from campaign.log.lines import EVERYONE, GMS
from campaign.models import Campaign, Event
from delvekeep.search import reindex
from world.models.pages import Link, Page, Revision


def line(text, to=EVERYONE, **more):
    told = {"kind": "chat", "text": text, "to": to.stored(), "throws": [], "total": None}
    return told | {"outcome": "", "working": [], "folded": False, "about": [], "data": {}} | more


def add_events(gm, entries):
    """One Event of the GM's for each list of lines."""
    campaign, first = gm.campaign, gm.last_event().number + 1
    same = {"campaign": campaign, "actor": gm.user, "by_gm": True, "game_time": 0, "undoable": False}
    events = [
        Event(number=number, group=number, kind=lines[0]["kind"], lines=lines, **same)
        for number, lines in enumerate(entries, first)
    ]
    log.add(*Event.objects.bulk_create(events, 1000))
    Campaign.objects.filter(pk=campaign.pk).update(last_event=first + len(events) - 1)


@transaction.atomic
def heavy_campaign(gm, events=50_000, pages=3_000):
    """Fills the campaign of `gm`, a `tests.cast.Person`. Each page links to the next, and has one version."""
    dice, campaign = random.Random(1), gm.campaign
    words = ["".join(dice.choices(string.ascii_lowercase, k=3 + n % 6)) for n in range(5000)]

    def prose(length):
        return " ".join(dice.choices(words, k=length))

    add_events(gm, ([line(prose(12), EVERYONE if n % 10 else GMS)] for n in range(events)))
    same = {"campaign": campaign, "author": gm.user, "audience": "everyone"}
    made = Page.objects.bulk_create((Page(title=f"{prose(2)} {n}", **same) for n in range(pages)), 500)
    links = []
    for page, following in zip(made, made[1:] + made[:1], strict=True):
        page.body = f"{prose(225)} [[page:{following.pk}]]\n\n:::secret {prose(25)} :::"
        links.append(Link(page=page, target=f"page:{following.pk}", secret=False))
    Page.objects.bulk_update(made, ["body"], 100)
    Link.objects.bulk_create(links, 500)
    versions = (Revision(page=page, title=page.title, body=page.body, **same) for page in made)
    Revision.objects.bulk_create(versions, 500)
    reindex(campaign)
