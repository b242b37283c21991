"""The API's actions in the dice-pool game."""

from typing import Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from campaign.api.acting import KEYED, carry_out, submit
from campaign.api.shapes import Id, Ids, Order, Result, Secrecy, Text, Whole
from characters.pool import grant_views, health_views as health, roll_views
from characters.pool.hands import NO_GEAR
from rules.pool.skill_tests import Difficulty

router = Router(tags=["The dice-pool game"])


class TestOrder(Order):
    attribute: Text = Field("", description="As the sheet names it. Without one, the skill's own is used.")
    skill: Text = ""
    difficulty: Literal[
        "very_easy", "easy", "average", "complex", "hard", "very_hard", "nearly_impossible"
    ] = "average"
    gear_id: Id | None = Field(
        None, description="It must be for the skill. Without one, the best that is will be used."
    )
    no_gear: bool = False
    reason: Text = ""
    secrecy: Secrecy = "public"


class HealthOrder(Order):
    health: Literal["great", "healthy", "injured", "badly_injured", "unconscious", "dead"]
    reason: Text = ""


class GrantOrder(Order):
    character_ids: Ids
    skill_points: Whole = 0
    attribute_points: Whole = 0
    reason: Text


@router.post(
    "/campaigns/{int:campaign_id}/characters/{int:character_id}/test", response=Result, openapi_extra=KEYED
)
def make_test(request: HttpRequest, campaign_id: int, character_id: int, order: TestOrder) -> Result:
    """Test an attribute and a skill. For the character's player, and GMs."""
    fields = order.model_dump() | {
        "difficulty": Difficulty[order.difficulty.upper()].value,
        "gear_id": NO_GEAR if order.no_gear else order.gear_id,
    }
    do = submit(roll_views.make_test, fields, character_id=character_id)
    return carry_out(request, campaign_id, order, do, "pool")


@router.post(
    "/campaigns/{int:campaign_id}/characters/{int:character_id}/health", response=Result, openapi_extra=KEYED
)
def set_health(request: HttpRequest, campaign_id: int, character_id: int, order: HealthOrder) -> Result:
    """Harm or heal, by moving a character to a level of health. For its player, and GMs."""
    do = submit(health.move_health, order.model_dump(), character_id=character_id)
    return carry_out(request, campaign_id, order, do, "pool")


@router.post("/campaigns/{int:campaign_id}/grant", response=Result, openapi_extra=KEYED)
def grant_points(request: HttpRequest, campaign_id: int, order: GrantOrder) -> Result:
    """Award skill points and attribute points. For GMs."""
    return carry_out(
        request, campaign_id, order, submit(grant_views.grant_points, order.model_dump()), "pool"
    )
