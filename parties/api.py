"""Parties, in the API."""

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel

from campaign.access import Seat
from campaign.api.gate import seat_of
from campaign.api.shapes import Money, Paging
from characters.api import Character, Item
from parties import access, models

router = Router(tags=["Parties"])


class Party(BaseModel):
    number: int
    name: str
    members: list[Character]
    money: Money
    stash: list[Item]


class PartyPage(BaseModel):
    items: list[Party]
    count: int


@router.get("/campaigns/{int:campaign_id}/parties", response=PartyPage)
def list_parties(request: HttpRequest, campaign_id: int, paging: Query[Paging]) -> PartyPage:
    """The campaign's parties, in order of founding."""
    seat = seat_of(request, campaign_id)
    found = access.parties(seat)
    return PartyPage(items=[_party(seat, each) for each in found[paging.part]], count=len(found))


@router.get("/campaigns/{int:campaign_id}/parties/{int:party_number}", response=Party)
def get_party(request: HttpRequest, campaign_id: int, party_number: int) -> Party:
    """One party, with its members, purse and stash."""
    seat = seat_of(request, campaign_id)
    return _party(seat, access.party(seat, party_number))


def _party(seat: Seat, row: models.Party) -> Party:
    return Party(
        number=row.number,
        name=row.name,
        members=[Character.of(seat, each) for each in access.members(seat, row)],
        money=Money.of(seat, row.gold),
        stash=[Item.of(each) for each in access.stash(row)],
    )
