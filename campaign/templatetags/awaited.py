from datetime import datetime
from zoneinfo import ZoneInfo

from django import template
from django.utils import timezone
from django.utils.dateformat import format as worded

from accounts.models import User
from campaign.awaited.turns import Turns
from campaign.deadlines.away import away_in_words

register = template.Library()
register.filter("away", away_in_words)
register.filter("turns", lambda seat: Turns(seat))
register.filter("waiting_count", lambda seat: Turns(seat).count)


@register.filter
def on_clock_of(moment: datetime, user: User) -> str:
    """It names the day, since a page may stay open overnight."""
    local = moment.astimezone(ZoneInfo(user.time_zone or "UTC"))
    near = abs(timezone.now() - moment).days < 6
    return worded(local, "D H:i" if near else "j M, H:i") + ("" if user.time_zone else " UTC")
