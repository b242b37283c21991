"""The log's index, and finding Events by the words that one person may read in them."""

import re
from collections.abc import Iterator
from itertools import islice

from django.db.models import Q

from campaign.access import Seat
from campaign.log.lines import Line
from campaign.models import Campaign, Event, EventWords
from plumbing.words import Query, indexed

BLOCK = 256
_BATCH = 2000
# Reading through this many Events costs about as much as another query.
_BRIDGE = 1024
_PICTURE = re.compile(r"\(/campaigns/[0-9]+/pictures/[0-9]+/\)")
_TAG = re.compile(" [0-9]+[:!]")


def index(event: Event) -> None:
    # An undo or a redo only quotes other Events, and may quote what has been taken back.
    if not event.targets:
        words_of(event).save(force_insert=True)
        if event.number % BLOCK == 0:
            digest(event.campaign_id, event.number)


def index_again(*events: Event) -> None:
    """After their lines have changed."""
    for event in events:
        words_of(event).save(update_fields=["gms", "others", "named"])
    for campaign_id, end in {(each.campaign_id, -(-each.number // BLOCK) * BLOCK) for each in events}:
        digest(campaign_id, end)


def reindex(campaign: Campaign) -> None:
    EventWords.objects.filter(campaign=campaign).delete()
    events = Event.objects.filter(campaign=campaign).only("campaign", "number", "lines", "targets")
    rows = (words_of(event) for event in events.order_by("number").iterator(_BATCH) if not event.targets)
    while batch := list(islice(rows, _BATCH)):
        EventWords.objects.bulk_create(batch)
        for row in batch:
            if row.number % BLOCK == 0:
                digest(campaign.pk, row.number)


def find(seat: Seat, query: Query, most: int) -> list[Event]:
    """The newest standing Events that match. Show them only through `campaign.log.lines.visible`."""
    rows = EventWords.objects.filter(campaign=seat.campaign, event__standing=True)
    column = "gms" if seat.is_gm else "others"
    for needle in query.needles:
        rows = rows.filter(Q((f"{column}__contains", needle)) | _named(seat, needle))
    ids: list[int] = []
    for stretch in _stretches(seat.campaign, query):
        newest = rows.filter(number__range=stretch).order_by("-number")
        ids += newest.values_list("pk", flat=True)[: most - len(ids)]
        if len(ids) == most:
            break
    return list(Event.objects.filter(pk__in=ids).select_related("actor").defer("images").order_by("-number"))


def _stretches(campaign: Campaign, query: Query) -> Iterator[tuple[int, int]]:
    """The ranges of Event numbers that may hold a match, newest first. A block with no digest may."""
    ends = range(BLOCK, campaign.last_event - _BRIDGE, BLOCK)
    # A common word has all its matches here, and then no digest is read.
    yield len(ends) * BLOCK + 1, campaign.last_event
    digests = EventWords.objects.filter(campaign=campaign, number__in=ends).exclude(digest="")
    lacking = set(digests.exclude(query.within("digest")).values_list("number", flat=True))
    first = last = 0
    for end in reversed(ends):
        if end in lacking:
            continue
        if last and first - end > _BRIDGE:
            yield first, last
            last = 0
        first, last = end - BLOCK + 1, last or end
    if last:
        yield first, last


def digest(campaign_id: int, end: int) -> None:
    block = EventWords.objects.filter(campaign=campaign_id, number__range=(end - BLOCK + 1, end))
    rows = block.values_list("gms", "others", "named")
    words = {word for gms, others, named in rows for word in (gms + others + _TAG.sub(" ", named)).split()}
    block.filter(number=end).update(digest="".join(f" {word}" for word in sorted(words)))


def _named(seat: Seat, needle: str) -> Q:
    tags = [f" {seat.user.pk}{sign}" for sign in (":" if seat.borrowed else ":!")]
    if needle.startswith(" "):
        found = Q(*(("named__contains", tag + needle[1:]) for tag in tags), _connector=Q.OR)
    else:
        found = Q(named__contains=needle) & Q(named__regex=f"({'|'.join(tags)})[^ ]*{needle}")
    return ~Q(named="") & found


def _sought(line: Line) -> str:
    """A post is found by its speaker too, and not by the addresses of its pictures."""
    data = line["data"]
    if "post" not in data:
        return line["text"]
    return "" if data.get("deleted") else f"{data.get('speaker', '')} {_PICTURE.sub('', line['text'])}"


def words_of(event: Event) -> EventWords:
    lines = event.lines
    named = (
        f" {user}{':' if line['to']['gms'] else '!'}{word}"
        for line in lines
        for user in line["to"]["users"]
        for word in indexed(_sought(line)).split()
    )
    # A withdrawal finds its lines by their titles here, however they are worded.
    told = (
        it for line in lines if line["to"]["gms"] for it in (_sought(line), *line["data"].get("titles", ()))
    )
    return EventWords(
        event_id=event.pk,
        campaign_id=event.campaign_id,
        number=event.number,
        gms=indexed(" ".join(told)),
        others=indexed(" ".join(_sought(line) for line in lines if line["to"]["others"])),
        named="".join(dict.fromkeys(named)),
    )
