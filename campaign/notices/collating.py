"""Making notices from what has happened since each campaign's cursor. An action does nothing for them."""

import logging
from datetime import datetime

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaign.awaited.waits import waiting_for
from campaign.models import Campaign, Event, Following, Membership, Notice
from campaign.notices.content import posts_for
from campaign.notices.timing import settling

log = logging.getLogger(__name__)

# Events of one campaign in one sweep. The rest wait for the next.
BATCH = 500


def collect() -> None:
    moved = Campaign.objects.filter(last_event__gt=F("noticed_through"), deleted_at=None)
    awaiting = Campaign.objects.filter(
        Q(last_event__gt=F("noticed_through")) | Q(pk__in=_back().values("campaign")), deleted_at=None
    )
    for campaign_id in list(awaiting.values_list("pk", flat=True)):
        try:
            for campaign in moved.filter(pk=campaign_id):
                _collect(campaign)
            for member in _back().filter(campaign=campaign_id).select_related("user", "campaign"):
                _welcome_back(member)
        except Exception:
            log.exception("Could not make the notices of campaign %s", campaign_id)


def _collect(campaign: Campaign) -> None:
    first, last = campaign.noticed_through + 1, min(campaign.last_event, campaign.noticed_through + BATCH)
    members, found = _listeners(campaign), []
    if members:
        rows = Event.objects.filter(campaign=campaign, number__range=(first, last)).order_by("number")
        events = {each.number: each for each in rows.only("number", "actor", "at", "lines", "standing")}
        found = [notice for member in members if (notice := _news(member, events))]
    with transaction.atomic():
        # The cursor moves with the notices or not at all, and of two sweeps only one moves it.
        if Campaign.objects.filter(pk=campaign.pk, noticed_through=first - 1).update(noticed_through=last):
            for notice in found:
                _add(notice)


def _listeners(campaign: Campaign) -> list[Membership]:
    members = list(campaign.memberships.select_related("user"))
    if campaign.narrated and len(members) < 2:
        return []
    return list(filter(_listens, members))


def _listens(member: Membership) -> bool:
    return member.following != Following.MUTED and member.user.is_active


def _news(member: Membership, events: dict[int, Event]) -> Notice | None:
    waits = {
        wait.identity: wait.number
        for wait in waiting_for(member)
        if wait.number in events
        and events[wait.number].actor_id != member.user_id
        and not wait.is_seen_by(member)
    }
    mentions = {
        wait.number for wait in waiting_for(member) if wait.what == "mention" and wait.identity in waits
    }
    posts = [
        number
        for number, event in events.items()
        if number in mentions
        or (number > member.read_through and event.at >= member.joined_at and posts_for(member, event))
    ]
    times: list[datetime] = [events[number].at for number in (*waits.values(), *posts)]
    if not times:
        return None
    return Notice(member=member, waits=waits, posts=posts, first_at=min(times), last_at=max(times))


def _back() -> QuerySet[Membership]:
    """Those whose absence is over, and who have yet to be told what waits."""
    return Membership.objects.filter(away=True, away_until__lte=timezone.now())


@transaction.atomic
def _welcome_back(member: Membership) -> None:
    """The turns that were kept from them move to a new notice, unless they have read of them."""
    if not (_back().filter(pk=member.pk).update(away=False, away_until=None) and _listens(member)):
        return
    waits = {
        wait.identity: wait.number
        for wait in waiting_for(member)
        if not (wait.news or wait.is_seen_by(member)) and wait.number <= member.campaign.noticed_through
    }
    for notice in Notice.objects.filter(member=member).select_for_update() if waits else ():
        held = dict(notice.waits.items() & waits.items())
        if not notice.unread:
            waits = dict(waits.items() - held.items())
        elif held:
            notice.waits, notice.checked = dict(notice.waits.items() - held.items()), 0
            notice.save(update_fields=["waits", "checked"])
    if waits:
        now = timezone.now()
        _add(Notice(member=member, waits=waits, first_at=now, last_at=now))


def _add(new: Notice) -> None:
    unsettled = Notice.objects.filter(member=new.member, unread=True, settles_at__isnull=False)
    notice = unsettled.select_for_update().first() or new
    if notice is not new:
        notice.waits, notice.posts = notice.waits | new.waits, notice.posts + new.posts
        notice.last_at = max(notice.last_at, new.last_at)
    notice.settles_at = settling(new.member.user, notice.first_at, notice.last_at)
    notice.save()
