"""Pages that keep themselves up to date. One view draws the whole page and, later, what has changed."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.exceptions import BadRequest
from django.db import OperationalError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.access import signed_in
from campaign import access
from campaign.access import Seat
from campaign.awaited.waits import count_of, own_waits
from campaign.live.memo import shared
from campaign.log import entries as log, feed, index
from campaign.log.withdrawal import TOPIC as WITHDRAWN
from campaign.models import Event, LogIndexEntry, Membership
from plumbing.prepared import update_row

# A region names the topics that it depends on: the apps whose rows it shows, "members", "presence" or
# "awaited". One that names "time" is drawn at every poll.
Regions = Mapping[str, set[str]]

MOST_NEWS = 200
MOST_SHARED = 5
SEEN_EVERY = timedelta(seconds=25)
BANNER: Regions = {"components/banner.html": {"campaign"}}


def live_page(
    request: HttpRequest,
    seat: Seat,
    template: str,
    context: dict[str, Any],
    regions: Regions,
    with_log: bool = False,
) -> HttpResponse:
    """Render `template`; or, asked for what came `?after=` an Event, only the regions that changed.

    A region is a template or a partial ("#name" for one in `template`) whose single root element has an
    id and `data-live`. Keep the context lazy, so that unchanged regions cost no queries.
    """
    context = {"seat": seat, "campaign": seat.campaign, "live": True, **context}
    if not seat.borrowed:
        _note_presence(seat.membership)
    if "after" not in request.GET:
        return render(
            request,
            template,
            {"log": feed.page(seat, left_off=log.mark_of(seat)) if with_log else None, **context},
        )

    after = number_in(request, "after")
    until = min(seat.campaign.last_event, after + MOST_NEWS)
    news, flipped = _news(seat, after, until)
    topics = {"time", *(topic for event in news for topic in event.topics)}
    if seat.campaign.waits_changed > after:
        topics.add("awaited")
    if "poll" in request.GET and request.GET["poll"] != seat.presence:
        topics.add("presence")
    context["regions"] = [
        render_to_string(template + name if name.startswith("#") else name, context, request)
        for name, needs in {**BANNER, **regions}.items()
        if needs & topics
    ]
    changed = flipped + _widened(seat, news, after) + news if with_log else []
    context["entries"] = feed.news(seat, changed, until, feed.wants_preparation(request))
    if with_log and WITHDRAWN in topics:
        context["gone"] = [
            each.number for each in flipped if not (each.undoable or log.entries(seat, [each]))
        ]
    context["unread_notices"] = signed_in(request).unread_notices
    return render(
        request,
        "components/news.html",
        {**context, "until": until, "waiting_count": count_of(own_waits(seat))},
    )


def number_in(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 16):
        raise BadRequest(f"“{name}” must be a whole number.")
    return int(text)


def _news(seat: Seat, after: int, until: int) -> tuple[list[Event], list[Event]]:
    """What is new to the page, and what it already shows that has been undone, redone or withdrawn since."""

    def load() -> tuple[list[Event], list[Event]]:
        news = _between(seat, after, until)
        changed = any(event.targets or WITHDRAWN in event.topics for event in news)
        return news, _flipped(seat, after) if changed else []

    if until <= after:
        return [], []
    # The client chooses `after`, so keeping every answer would let the memo grow without bound.
    return load() if seat.campaign.last_event - after > MOST_SHARED else shared(seat, (Event, after), load)


def _widened(seat: Seat, news: list[Event], after: int) -> list[Event]:
    """The latest Events of any side scene that has just been shown to everyone."""
    data = (line["data"] for event in news for line in event.lines)
    shown = [index.whole_scene(each["shows_scene"]) for each in data if "shows_scene" in each]
    if not shown:
        return []
    filed = LogIndexEntry.objects.filter(campaign=seat.campaign, heading__in=shown, number__lte=after)
    numbers = list(filed.order_by("-number").values_list("number", flat=True)[:MOST_NEWS])
    return list(access.events(seat).filter(number__in=numbers).order_by("number"))


@access.seated
def _between(seat: Seat, after: int, until: int) -> QuerySet[Event]:
    return access.events(seat).filter(number__gt=after, number__lte=until).order_by("number")


@access.seated
def _flipped(seat: Seat, after: int) -> QuerySet[Event]:
    return access.events(seat).filter(number__lte=after, flipped_at__gt=after)


def _note_presence(membership: Membership) -> None:
    now = timezone.now()
    if membership.seen_at is None or now - membership.seen_at > SEEN_EVERY:
        # Pages can still be read while the disk is full.
        with suppress(OperationalError):
            update_row(Membership, membership.pk, {"seen_at": now})
