"""Campaigns and their logs."""

from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaign.api.gate import seat_of
from campaign.api.shapes import Event, Id, Paging
from campaign.http import user_of
from campaign.log import entries as log
from campaign.models import Membership

router = Router(tags=["Campaigns"])


class Campaign(BaseModel):
    id: int
    name: str
    about: str
    game: str = Field(description="`tnt` or `pool`.")
    role: Literal["owner", "gm", "player", "spectator"] = Field(description="Your seat.")
    archived: bool
    game_time: int = Field(description="In seconds.")


class CampaignPage(BaseModel):
    items: list[Campaign]
    count: int


class LogPaging(BaseModel):
    before: Id | None = Field(None, description="Only events with a lower number.")


class EventPage(BaseModel):
    items: list[Event] = Field(description="Newest first.")
    before: int | None = Field(description="Send this for the next page. Null at the start of the log.")


@router.get("/campaigns", response=CampaignPage)
def list_campaigns(request: HttpRequest, paging: Query[Paging]) -> CampaignPage:
    """The campaigns in which you have a seat. Runs with no GM are left out."""
    seats = user_of(request).memberships.filter(campaign__deleted_at=None, campaign__narrated=False)
    shown = seats.select_related("campaign__clock").order_by("campaign_id")[paging.part]
    return CampaignPage(items=[_campaign(each) for each in shown], count=seats.count())


@router.get("/campaigns/{int:campaign_id}", response=Campaign)
def get_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    """One campaign, and your seat in it."""
    return _campaign(seat_of(request, campaign_id).membership)


@router.get("/campaigns/{int:campaign_id}/log", response=EventPage)
def list_events(request: HttpRequest, campaign_id: int, paging: Query[LogPaging]) -> EventPage:
    """The log as you may read it, 40 events at a time."""
    page = log.page(seat_of(request, campaign_id), paging.before)
    return EventPage(items=[Event.of(each) for each in reversed(page.entries)], before=page.before or None)


def _campaign(membership: Membership) -> Campaign:
    row = membership.campaign
    own = {"game": row.game.key, "role": membership.role, "game_time": row.clock.now}
    return Campaign.model_validate(
        {"id": row.pk, "name": row.name, "about": row.about, "archived": row.archived, **own}
    )
