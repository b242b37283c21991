"""Who is awaited, for what, and since when. Each game lists its sources in `Game.awaited`."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Max

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from campaign.models import EventDependency, GameRow


class Wait(NamedTuple):
    """`what` is a code. The wait began when `row` was last written, unless `since` says."""

    what: str
    character: Any
    row: GameRow
    for_gms: bool = False
    since: datetime | None = None


@dataclass(frozen=True)
class Awaited:
    # None for the GMs, who also answer for the characters that nobody plays.
    user_id: int | None
    what: str
    character: Any
    since: datetime


def awaited(seat: Seat) -> list[Awaited]:
    """Longest first. A GM is told of everyone, and anyone else only of what waits for them."""
    with untracked_reads():
        waits = [wait for source in seat.game.awaited for wait in source(seat)]
    writes = EventDependency.objects.filter(
        subject__in={wait.row.subject for wait in waits}, wrote=True, event__standing=True
    )
    written = dict(writes.values_list("subject").annotate(Max("event__at")))
    # An imported campaign has no record of its writes.
    begun = seat.campaign.created_at
    found = [
        Awaited(None if for_gms else who.controller_id, what, who, since or written.get(row.subject, begun))
        for what, who, row, for_gms, since in waits
    ]
    return sorted((it for it in found if seat.is_gm or it.user_id == seat.user.pk), key=lambda it: it.since)
