"""Who may read which recap, and which nights have a part of the log."""

from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from campaign.access import Seat, one
from world.models import Night, Recap


def recaps(seat: Seat) -> QuerySet[Recap]:
    """The latest night first. Drafts are the GMs' alone."""
    every = Recap.objects.filter(campaign=seat.campaign).select_related("night")
    return (every if seat.is_gm else every.filter(published=True)).order_by("-night__first_event")


def recap_to_change(seat: Seat, recap_id: int) -> Recap:
    found = one(recaps(seat), pk=recap_id)
    seat.must_be_gm()
    return found


def nights_begun(seat: Seat) -> QuerySet[Night]:
    return Night.objects.filter(campaign=seat.campaign, first_event__gt=0).order_by("-first_event")


def dated(night: Night) -> str:
    """Nights often share a title. The date is the one where the night was planned."""
    day = (night.started_at or night.starts_at).astimezone(ZoneInfo(night.zone))
    return f"{night}, {day.day} {day:%B %Y}"
