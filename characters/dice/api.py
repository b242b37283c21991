"""Typed dice, in either game."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from campaign.api.acting import KEYED, carry_out
from campaign.api.shapes import Id, Order, Result, Secrecy
from campaign.engine.context import ActionContext
from campaign.forms import RollForm, valid
from characters import access
from characters.dice import actions
from rules.dice.notation import MAX_LENGTH

router = Router(tags=["Campaigns"])


class RollOrder(Order):
    expression: Annotated[str, Field(max_length=MAX_LENGTH, pattern=r"^[^\x00]*$")] = Field(
        description="Such as `2d6+3`, `3d6*10` or `save+DEX>=15`.", examples=["2d6+3"]
    )
    secrecy: Secrecy = "public"
    character_id: Id | None = Field(
        None, description="Whose adds `STR` and the like stand for. A player with one character can omit it."
    )


@router.post("/campaigns/{int:campaign_id}/roll", response=Result, openapi_extra=KEYED)
def roll(request: HttpRequest, campaign_id: int, order: RollOrder) -> Result:
    """Roll any dice. For players and GMs."""

    def do(act: ActionContext) -> None:
        act.seat.must_play()
        character = access.character_to_change(act.seat, order.character_id) if order.character_id else None
        actions.roll(act, **valid(RollForm(order.model_dump())), character=character)

    return carry_out(request, campaign_id, order, do)
