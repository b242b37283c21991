"""Fights and conflicts, in the API. They come from the boards, which have taken the secrets out."""

from typing import Any, Literal

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaign.access import Seat, one
from campaign.api.gate import seat_of
from campaign.api.shapes import Number, Paging
from combat import access, models
from combat.conflicts import access as conflict_access, board as conflicts
from combat.fights import board
from combat.fights.places import CombatantView
from combat.fights.summary import Summary, record

router = Router(tags=["Fights"])


class Fighter(BaseModel):
    """What you may not know of it is null."""

    name: str
    side: Literal["party", "foes"]
    condition: str = Field(description="In words, for people to read.")
    character_id: int | None = Field(None, description="Only while the fight lasts, if you may act for it.")
    health: Number | None = None
    doing: str | None = None


class Melee(BaseModel):
    name: str = ""
    fighters: list[Fighter]
    totals: dict[str, int | None] = Field({}, description="By side, once the round is rolled.")
    verdict: str = ""


class FightHeading(BaseModel):
    id: int
    state: Literal["under_way", "rolled", "paused", "ended"]
    round: int | None = Field(description="The one being fought, or the last. Null in the dice-pool game.")


class FightPage(BaseModel):
    items: list[FightHeading]
    count: int


class Fight(FightHeading):
    melees: list[Melee]


@router.get("/campaigns/{int:campaign_id}/fights", response=FightPage)
def list_fights(request: HttpRequest, campaign_id: int, paging: Query[Paging]) -> FightPage:
    """Oldest first. The dice-pool game keeps only the conflicts under way."""
    seat = seat_of(request, campaign_id)
    found = _rows(seat)
    return FightPage(items=[_heading(row) for row in found[paging.part]], count=found.count())


@router.get("/campaigns/{int:campaign_id}/fights/latest", response=Fight)
def get_latest_fight(request: HttpRequest, campaign_id: int) -> Fight:
    """The newest fight or conflict under way, or else the last fight that ended. 404 if there is none."""
    seat = seat_of(request, campaign_id)
    return _whole(seat, access.latest(seat) or conflict_access.conflicts(seat).last())


@router.get("/campaigns/{int:campaign_id}/fights/{int:fight_id}", response=Fight)
def get_fight(request: HttpRequest, campaign_id: int, fight_id: int) -> Fight:
    """One fight or conflict, as it stands or as it ended."""
    seat = seat_of(request, campaign_id)
    return _whole(seat, one(_rows(seat), pk=fight_id))


def _rows(seat: Seat) -> QuerySet[Any]:
    """A campaign has only one of the two."""
    under_way = conflict_access.conflicts(seat)
    return (
        under_way.order_by("pk")
        if under_way.exists()
        else models.Fight.objects.filter(campaign=seat.campaign)
    )


def _heading(row: models.Fight | models.Conflict) -> FightHeading:
    if isinstance(row, models.Conflict):
        return FightHeading(id=row.pk, state="under_way", round=None)
    if row.ended and not row.waiting:
        return FightHeading(id=row.pk, state="ended", round=row.round - 1)
    if row.paused:
        return FightHeading(id=row.pk, state="paused", round=row.round)
    return FightHeading(id=row.pk, state="rolled" if row.rolled else "under_way", round=row.round)


def _whole(seat: Seat, row: models.Fight | models.Conflict | None) -> Fight:
    if row is None:
        raise Http404
    if isinstance(row, models.Conflict):
        melees = [_conflict(seat, row)]
    else:
        melees = [_ended(record(seat, row))] if row.ended and not row.waiting else _melees(seat, row)
    return Fight(**_heading(row).model_dump(), melees=melees)


def _melees(seat: Seat, fight: models.Fight) -> list[Melee]:
    shown = board.board_of(seat, fight)
    return [
        Melee(
            name=melee_view.name,
            fighters=[_fighter(place, rank.side) for rank in melee_view.ranks for place in rank.places],
            totals={rank.side: rank.total for rank in melee_view.ranks},
            verdict=melee_view.verdict,
        )
        for melee_view in shown.melee_views
    ]


def _fighter(place: CombatantView, side: str) -> Fighter:
    return Fighter(
        name=place.name,
        side="party" if side == "party" else "foes",
        condition=place.condition,
        character_id=place.character_id,
        health=Number.of(place.numbers.view.health) if place.numbers else None,
        doing=place.numbers.doing if place.numbers else None,
    )


def _ended(shown: Summary) -> Melee:
    fighters = [
        *(Fighter(name=each.name, side="party", condition=each.fate) for each in shown.party),
        *(Fighter(name=each.name, side="foes", condition=each.fate) for each in shown.foes),
    ]
    return Melee(fighters=fighters, verdict=shown.title)


def _conflict(seat: Seat, conflict: models.Conflict) -> Melee:
    shown = conflicts.board_of(seat, conflict)
    fighters = [
        Fighter(
            name=place.name,
            side="foes" if place.foe else "party",
            condition=place.health.value,
            character_id=place.character_id if place.mine else None,
            doing=place.approach or None,
        )
        for places in shown.sides.values()
        for place in places
    ]
    verdict = shown.results[0].verdict if shown.results else ""
    return Melee(name=shown.conflict.name, fighters=fighters, verdict=verdict)
