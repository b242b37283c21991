"""Which Events make a page of Story. Only the log's index is read, so a page costs the same in any log."""

from dataclasses import dataclass

from django.db import connection
from django.db.models import QuerySet

from campaign import access
from campaign.access import Seat
from campaign.log import index
from campaign.models import LogIndexEntry

PAGE = 40
# How many entries lead up to the one that a page opens at.
LEAD_IN = 5
# An open page grows to this many, and then offers the next.
LONGEST = 150
MOST_COUNTED = 99


@dataclass(frozen=True)
class Stretch:
    numbers: list[int]
    # An open page asks for all from this number on again, so that nothing drops off its top.
    first: int
    earlier: bool
    later: bool


@dataclass(frozen=True)
class Thread:
    """The story as one person reads it: all of it or one side scene, with or without table talk."""

    seat: Seat
    scene: int = 0
    talk: bool = True

    def ending_before(self, number: int) -> Stretch:
        found = self._numbers(0, number - 1, PAGE + 1, newest=True)
        numbers = found[:PAGE][::-1]
        later = bool(self._numbers(number, None, 1))
        return Stretch(numbers, numbers[0] if found[PAGE:] else 0, bool(found[PAGE:]), later)

    def starting_at(self, first: int, most: int = PAGE) -> Stretch:
        found = self._numbers(first, None, most + 1)
        return Stretch(found[:most], first, bool(self._numbers(0, first - 1, 1)), bool(found[most:]))

    def around(self, number: int) -> Stretch:
        """The latest page, if that holds it."""
        latest = self.ending_before(self.seat.campaign.last_event + 1)
        if number >= latest.first:
            return latest
        return self.starting_at(min([number, *self._numbers(0, number - 1, LEAD_IN, newest=True)]))

    def unread(self, after: int) -> dict[int, int]:
        """Of others' moves since an Event, the earliest few, each with its first new Event."""
        numbers = self._numbers(after + 1, None, 3 * MOST_COUNTED)
        events = access.events(self.seat).filter(number__in=numbers).exclude(actor=self.seat.user.pk)
        return dict(events.order_by("-number").values_list("group", "number"))

    def _numbers(self, first: int, last: int | None, most: int, newest: bool = False) -> list[int]:
        campaign, order = self.seat.campaign, "-number" if newest else "number"
        last = campaign.last_event if last is None else min(last, campaign.last_event)
        if first > last:
            return []
        filed = LogIndexEntry.objects.filter(campaign=campaign, number__range=(first, last)).order_by(order)
        parts = [
            filed.filter(heading=index.story_heading(audience, talk, self.scene))
            for audience in index.audiences_of(self.seat)
            for talk in {False, self.talk}
        ]
        one, *rest = (_first_numbers(each, most) for each in parts)
        return sorted((number for (number,) in one.union(*rest)), reverse=newest)[:most]


def _first_numbers(filed: QuerySet[LogIndexEntry], most: int) -> QuerySet[LogIndexEntry, tuple[int]]:
    """SQLite allows a limit in a part of a union only inside a subquery, for which Postgres may scan all."""
    if connection.features.supports_slicing_ordering_in_compound:
        return filed.values_list("number")[:most]
    return LogIndexEntry.objects.filter(pk__in=filed.values("pk")[:most]).values_list("number")
