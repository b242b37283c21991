"""The fights on the table: those that run or are put by, and the summaries that are not yet put away."""

from typing import Any

from django.db.models import FilteredRelation, Q, QuerySet, Subquery

from campaign.access import Seat, seated
from campaign.live.memo import shared
from combat import access
from combat.at_once import Engagement, by_fight, read_people, with_people
from combat.models import Fight
from rules.tnt import Side


def on_table(seat: Seat) -> list[Engagement[Fight]]:
    """Oldest first, in one query."""
    return [each for each in _every(seat) if not each.row.waiting]


def waiting(seat: Seat) -> list[Fight]:
    return [each.row for each in _every(seat) if each.row.waiting]


def running(seat: Seat) -> list[Engagement[Fight]]:
    return [each for each in on_table(seat) if each.running]


def who_fight(seat: Seat) -> list[set[int]]:
    """The ids of those who are in each running fight."""
    return by_fight(_fighting(seat))


def whose(seat: Seat, fight: Fight) -> str:
    """Such as " (Aldric and Borin)", for a line of the log while another fight runs."""
    if seat.campaign.narrated or not (every := running(seat)) or all(it.row == fight for it in every):
        return ""
    return "".join(f" ({each.name})" for each in on_table(seat) if each.row == fight)


def _every(seat: Seat) -> list[Engagement[Fight]]:
    return shared(seat, "fights on the table", lambda: _load(seat))


def _load(seat: Seat) -> list[Engagement[Fight]]:
    found = read_people(Fight, _rows(seat))
    return [
        Engagement(fight, people, _state(fight), not (fight.ended or fight.paused))
        for fight, people in found
        if not fight.summary.get("away")
    ]


def _state(fight: Fight) -> str:
    return "over" if fight.ended else "put by" if fight.paused else f"round {fight.round}"


@seated
def _rows(seat: Seat) -> QuerySet[Fight, Any]:
    # A summary that 0.1.0 stored is not marked as open, and shows while its fight is the latest.
    last = Subquery(access.by_lateness(seat).values("pk")[:1])
    rows = Fight.objects.filter(
        Q(ended=False) | Q(paused=True) | Q(summary__has_key="open") | Q(pk=last), campaign=seat.campaign
    )
    place = FilteredRelation("combatants", condition=Q(combatants__spawned=False))
    return with_people(rows.annotate(place=place), Q(place__side=Side.FOES.value), "place__left")


@seated
def _fighting(seat: Seat) -> QuerySet[Any, tuple[int, int]]:
    return access.in_running_fights(seat).values_list("fight", "character")
