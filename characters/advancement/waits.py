"""Levels that wait to be taken."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaign.access import Seat, seated
from campaign.awaited.waits import Wait, source
from characters.models import Character


@source(*(f"characters.character:{column}" for column in ("xp", "level_taken", "dead", "standing")))
def awaited_levels(seat: Seat) -> Iterator[Wait]:
    for each in _played(seat):
        if each.levels_waiting and each.controller_id and seat.offers("level_up"):
            level = each.level_taken + 1
            yield Wait.on(
                each, "level", level, f"Take level {level}", url=each.get_absolute_url(), aside=True
            )


@seated
def _played(seat: Seat) -> QuerySet[Character]:
    return Character.objects.filter(campaign=seat.campaign, dismissed=False, mr=None, xp__gt=0)
