"""What is awaited, in the API."""

import hashlib
from datetime import datetime

from django.http import HttpRequest
from django.urls import reverse
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaign.api.gate import seat_of
from campaign.api.shapes import Paging
from campaign.awaited import waits
from campaign.http import user_of
from campaign.models import Membership

router = Router(tags=["Whose turn"])


class Wait(BaseModel):
    id: str = Field(description="The same for as long as it waits.")
    campaign_id: int
    what: str = Field(description="A code, such as `save`, `test` or `declaration`.")
    text: str = Field(description="In words, for people to read.")
    character_id: int | None
    yours: bool
    player: str | None = Field(description="The username of whoever is awaited. Null for the GMs.")
    news: bool = Field(description="Whether it holds nobody up, and ends once seen on the site.")
    since: datetime
    event: int = Field(description="The number of the event with which it began.")
    path: str = Field(description="Of the page at which it is answered.")


class WaitPage(BaseModel):
    items: list[Wait] = Field(description="Longest first.")
    count: int


@router.get("/awaited", response=WaitPage)
def list_own_waits(request: HttpRequest, paging: Query[Paging]) -> WaitPage:
    """What waits for you, in all your campaigns. Runs with no GM are left out."""
    user = user_of(request)
    seats = user.memberships.filter(campaign__deleted_at=None, campaign__narrated=False)
    found = [
        _wait(member, wait, {user.pk: user.username})
        for member in seats.select_related("campaign").order_by("campaign_id")
        for wait in waits.waiting_for(member)
    ]
    found.sort(key=lambda wait: wait.since)
    return WaitPage(items=found[paging.part], count=len(found))


@router.get("/campaigns/{int:campaign_id}/awaited", response=WaitPage)
def list_waits(request: HttpRequest, campaign_id: int, paging: Query[Paging]) -> WaitPage:
    """What waits for you here. A GM also gets whom the table waits for."""
    seat = seat_of(request, campaign_id)
    found, names = waits.awaited(seat), {each.user_id: each.user.username for each in seat.members}
    items = [_wait(seat.membership, wait, names) for wait in found[paging.part]]
    return WaitPage(items=items, count=len(found))


def _wait(member: Membership, wait: waits.Wait, names: dict[int, str]) -> Wait:
    return Wait(
        id=hashlib.sha256(f"{member.campaign_id}:{wait.identity}:{wait.number}".encode()).hexdigest()[:16],
        campaign_id=member.campaign_id,
        what=wait.what,
        text=str(wait),
        character_id=wait.character_id,
        yours=wait.is_for(member),
        player=names.get(wait.user_id or 0),
        news=bool(wait.news),
        since=wait.since,
        event=wait.number,
        path=wait.url or reverse("table", args=[member.campaign_id]),
    )
