"""When a notice may leave the site."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from accounts.models import User
from campaign.models import NoticeChoices

# A notice waits this long after its latest thing for another, and no longer than the ceiling after its first.
SETTLING = timedelta(minutes=3)
CEILING = timedelta(minutes=15)


def choices_of(user: User) -> NoticeChoices:
    """Unsaved if they have made none."""
    return NoticeChoices.objects.filter(user=user).first() or NoticeChoices(user=user)


def settling(user: User, first: datetime, last: datetime) -> datetime:
    """When a notice stops taking in more. It never misses a digest, or the end of quiet hours, for that."""
    settles, held_until = (
        min(last + SETTLING, first + CEILING),
        release(choices_of(user), user.time_zone, first, first),
    )
    return min(settles, held_until) if held_until > first else settles


def release(choices: NoticeChoices, zone: str, since: datetime, now: datetime) -> datetime:
    """The first moment from `now` at which to send what has been ready `since`."""
    wall = ZoneInfo(zone or "UTC")
    if choices.timing == NoticeChoices.Timing.DIGEST:
        return max(now, _next(choices.digest_hour, wall, since))
    gone, length = now.astimezone(wall).hour - choices.quiet_from, choices.quiet_until - choices.quiet_from
    if choices.timing == NoticeChoices.Timing.QUIET and gone % 24 < length % 24:
        return _next(choices.quiet_until, wall, now)
    return now


def _next(hour: int, wall: ZoneInfo, after: datetime) -> datetime:
    """An hour that the clocks skip comes as they change, and one that they repeat comes the first time."""
    today = after.astimezone(wall).date()
    days = (today + timedelta(days=ahead) for ahead in range(3))
    moments = (datetime.combine(day, time(hour), wall).astimezone(UTC) for day in days)
    return next(moment for moment in moments if moment >= after)
