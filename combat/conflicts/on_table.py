"""The conflicts under way."""

from typing import Any

from django.db.models import FilteredRelation, Q, QuerySet, Value

from campaign.access import Seat, seated
from campaign.live.memo import shared
from combat.at_once import Engagement, by_fight, read_people, with_people
from combat.conflicts import access
from combat.models import Conflict, Contender


def on_table(seat: Seat) -> list[Engagement[Conflict]]:
    """Oldest first, in one query."""
    return shared(seat, "conflicts on the table", lambda: _load(seat))


def who_fight(seat: Seat) -> list[set[int]]:
    """The ids of those who are in each conflict."""
    return by_fight(_contending(seat))


def whose(seat: Seat, conflict: Conflict) -> str:
    """Such as " (Mira and Oswin)", for a line of the log while there is another."""
    every = [] if seat.campaign.narrated else on_table(seat)
    return "".join(f" ({each.name})" for each in every if every[1:] and each.row == conflict)


def _load(seat: Seat) -> list[Engagement[Conflict]]:
    return [Engagement(conflict, people) for conflict, people in read_people(Conflict, _rows(seat))]


@seated
def _rows(seat: Seat) -> QuerySet[Conflict, Any]:
    place = FilteredRelation("contenders", condition=Q(contenders__extra=False))
    return with_people(access.conflicts(seat).annotate(place=place), "place__foe", Value(""))


@seated
def _contending(seat: Seat) -> QuerySet[Any, tuple[int, int]]:
    return Contender.objects.filter(campaign=seat.campaign).values_list("conflict", "character")
