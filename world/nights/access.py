"""From an id to a game night. Every member sees every night."""

from django.db.models import QuerySet

from campaign.access import Seat, one, seated
from world.models import CalendarFeed, Night


def nights(seat: Seat) -> QuerySet[Night]:
    return Night.objects.filter(campaign=seat.campaign)


def night(seat: Seat, night_id: int) -> Night:
    return one(nights(seat), pk=night_id)


def played(seat: Seat) -> QuerySet[Night]:
    """Those that have started, the latest first."""
    return nights(seat).exclude(started_at=None).order_by("-first_event")


def under_way(seat: Seat) -> Night | None:
    return next(iter(_under_way(seat)), None)


@seated
def _under_way(seat: Seat) -> QuerySet[Night]:
    return played(seat).filter(ended_at=None)[:1]


def feed(token: str) -> CalendarFeed:
    feeds = CalendarFeed.objects.select_related("campaign")
    return one(feeds, token=token, campaign__deleted_at=None, member__user__is_active=True)
