"""The dates that members have yet to answer."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from django.db.models import QuerySet, prefetch_related_objects
from django.urls import reverse
from django.utils import timezone

from campaign.access import Seat, seated
from campaign.awaited.waits import Wait, source
from campaign.models import Role
from world.models import Night
from world.nights import access


@seated
def _proposed(seat: Seat, now: datetime) -> QuerySet[Night]:
    return access.nights(seat).filter(state=Night.State.PROPOSED, started_at=None, starts_at__gt=now)


@source("nights")
def awaited_votes(seat: Seat) -> Iterator[Wait]:
    """One for each player, however many dates there are. Once all have answered, a GM fixes one."""
    nights = _proposed(seat, timezone.now())
    if not nights:
        return
    prefetch_related_objects(nights, "answers")
    url = reverse("nights", args=[seat.campaign.pk])
    players = [member for member in seat.members if member.role == Role.PLAYER]
    answered = {(night.pk, each.member_id) for night in nights for each in night.answers.all()}
    for member in players:
        if left := [night for night in nights if (night.pk, member.pk) not in answered]:
            key, until = str(max(night.pk for night in left)), left[-1].starts_at.timestamp()
            yield Wait(
                "vote",
                key,
                "Say which game nights you can come to",
                member.user_id,
                url=url,
                until=until,
                aside=True,
            )
    for proposal, together in groupby(sorted(nights, key=attrgetter("proposal")), attrgetter("proposal")):
        dates = list(together)
        if players and all((night.pk, member.pk) in answered for night in dates for member in players):
            until = dates[-1].starts_at.timestamp()
            yield Wait(
                "date", str(proposal), "All have answered. Fix a game night", url=url, until=until, aside=True
            )
            return
