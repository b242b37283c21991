"""The log's index, and finding Events by the words that one person may read in them."""

from itertools import islice

from django.db.models import Q

from campaign.access import Seat
from campaign.models import Campaign, Event, EventWords
from campaign.words import Query, indexed

_BATCH = 2000


def index(event: Event) -> None:
    # An undo or a redo only quotes other Events, and may quote what has been taken back.
    if not event.targets:
        _words_of(event).save(force_insert=True)


def reindex(campaign: Campaign) -> None:
    EventWords.objects.filter(campaign=campaign).delete()
    events = Event.objects.filter(campaign=campaign).only("campaign", "number", "lines", "targets")
    rows = (_words_of(event) for event in events.order_by("number").iterator(_BATCH) if not event.targets)
    while batch := list(islice(rows, _BATCH)):
        EventWords.objects.bulk_create(batch)


def find(seat: Seat, query: Query, most: int) -> list[Event]:
    """The newest standing Events that match. Show them only through `campaign.lines.visible`."""
    rows = EventWords.objects.filter(campaign=seat.campaign, event__standing=True)
    column = "gms" if seat.is_gm else "others"
    for needle in query.needles:
        rows = rows.filter(Q((f"{column}__contains", needle)) | _named(seat, needle))
    ids = list(rows.order_by("-number").values_list("pk", flat=True)[:most])
    return list(Event.objects.filter(pk__in=ids).select_related("actor").defer("images").order_by("-number"))


def _named(seat: Seat, needle: str) -> Q:
    tags = [f" {seat.user.pk}{sign}" for sign in (":" if seat.borrowed else ":!")]
    if needle.startswith(" "):
        found = Q(*(("named__contains", tag + needle[1:]) for tag in tags), _connector=Q.OR)
    else:
        found = Q(named__contains=needle) & Q(named__regex=f"({'|'.join(tags)})[^ ]*{needle}")
    return ~Q(named="") & found


def _words_of(event: Event) -> EventWords:
    lines = event.lines
    named = (
        f" {user}{':' if line['to']['gms'] else '!'}{word}"
        for line in lines
        for user in line["to"]["users"]
        for word in indexed(line["text"]).split()
    )
    return EventWords(
        event_id=event.pk,
        campaign_id=event.campaign_id,
        number=event.number,
        gms=indexed(" ".join(line["text"] for line in lines if line["to"]["gms"])),
        others=indexed(" ".join(line["text"] for line in lines if line["to"]["others"])),
        named="".join(dict.fromkeys(named)),
    )
