"""From an id to a game night. Every member sees every night."""

from django.db.models import QuerySet

from campaign import log
from campaign.access import Seat, one, seated
from world.models.nights import CalendarFeed, Night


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


def awarded_after(seat: Seat, night: Night) -> list[str]:
    """What the log says was awarded between its end and the next night, so that nobody awards it twice."""
    if night.last_event is None:
        return []
    following = played(seat).filter(first_event__gt=night.last_event).last()
    stretch = log.Sieve(night.last_event + 1, following.first_event if following else None, "growth")
    standing = (entry for entry in log.page(seat, sieve=stretch).entries if not entry.undone)
    return [line["text"] for entry in standing for line in entry.lines if line["kind"] == "xp"]


def feed(token: str) -> CalendarFeed:
    feeds = CalendarFeed.objects.select_related("campaign")
    return one(feeds, token=token, campaign__deleted_at=None, member__user__is_active=True)
