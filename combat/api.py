"""Fights and conflicts, in the API. They come from the boards, which have taken the secrets out."""

from typing import Literal

from django.http import Http404, HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from campaign.access import Seat
from campaign.api.gate import seat_of
from campaign.api.shapes import Number
from combat import board
from combat.conflicts import board as conflicts
from combat.summary import Summary

router = Router(tags=["Fights"])


class Fighter(BaseModel):
    """What you may not know of it is null."""

    name: str
    side: Literal["party", "foes"]
    condition: str
    character_id: int | None = Field(None, description="Only while the fight lasts, if you may act for it.")
    health: Number | None = None
    doing: str | None = None


class Melee(BaseModel):
    name: str = ""
    fighters: list[Fighter]
    totals: dict[str, int | None] = Field({}, description="By side, once the round is rolled.")
    verdict: str = ""


class Fight(BaseModel):
    id: int
    state: Literal["under_way", "rolled", "paused", "ended"]
    round: int | None = Field(description="The dice-pool game has no rounds.")
    melees: list[Melee]


@router.get("/campaigns/{int:campaign_id}/fights/latest", response=Fight)
def get_latest_fight(request: HttpRequest, campaign_id: int) -> Fight:
    """The fight or conflict under way, or else the last fight that ended. 404 if there is none."""
    seat = seat_of(request, campaign_id)
    return _FIGHTS[seat.game.key](seat)


def _fight(seat: Seat) -> Fight:
    shown = board.stage(seat)
    if shown is None:
        raise Http404
    if isinstance(shown, Summary):
        return _ended(shown)
    return Fight(
        id=shown.fight_id,
        state="paused" if shown.paused else "rolled" if shown.rolled else "under_way",
        round=shown.round,
        melees=[
            Melee(
                name=clash.name,
                fighters=[_fighter(place, rank.side) for rank in clash.ranks for place in rank.places],
                totals={rank.side: rank.total for rank in clash.ranks},
                verdict=clash.verdict,
            )
            for clash in shown.clashes
        ],
    )


def _fighter(place: board.Place, side: str) -> Fighter:
    return Fighter(
        name=place.name,
        side="party" if side == "party" else "foes",
        condition=place.condition,
        character_id=place.character_id,
        health=Number.of(place.numbers.view.health) if place.numbers else None,
        doing=place.numbers.doing if place.numbers else None,
    )


def _ended(shown: Summary) -> Fight:
    fighters = [
        *(Fighter(name=each.name, side="party", condition=each.fate) for each in shown.party),
        *(Fighter(name=each.name, side="foes", condition=each.fate) for each in shown.foes),
    ]
    melee = Melee(fighters=fighters, verdict=shown.title)
    return Fight(id=shown.fight_id, state="ended", round=shown.rounds, melees=[melee])


def _conflict(seat: Seat) -> Fight:
    shown = conflicts.board(seat)
    if shown is None:
        raise Http404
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
    melee = Melee(name=shown.conflict.name, fighters=fighters, verdict=verdict)
    return Fight(id=shown.conflict.pk, state="under_way", round=None, melees=[melee])


_FIGHTS = {"tnt": _fight, "pool": _conflict}
