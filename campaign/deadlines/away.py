"""Being away. It is kept with the member's seat, so asking makes no query."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import dateformat, timezone

from campaign.models import Membership

LONGEST_AWAY = timedelta(days=366)


def is_away(member: Membership) -> bool:
    return member.away and (member.away_until is None or timezone.now() < member.away_until)


def away_in_words(member: Membership) -> str:
    """Empty for one who is not. The date is their own."""
    if not is_away(member):
        return ""
    if member.away_until is None:
        return "away"
    return f"away until {dateformat.format(day_of(member, member.away_until), 'j F')}"


def day_of(member: Membership, moment: datetime) -> date:
    return moment.astimezone(_zone(member)).date()


def start_of(member: Membership, day: date) -> datetime:
    return datetime.combine(day, time(), _zone(member))


def _zone(member: Membership) -> ZoneInfo:
    return ZoneInfo(member.user.time_zone or "UTC")
