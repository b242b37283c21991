"""The saves that a GM has asked for, in the API."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaign.api.acting import KEYED, carry_out
from campaign.api.gate import seat_of
from campaign.api.shapes import Order, Paging, Result
from campaign.engine.context import ActionContext
from characters import access
from characters.models import PendingRoll
from characters.saves import actions, pending
from characters.saves.answers import answer_save, follow_up
from rules.tnt.character_file import RULESET

router = Router()
_post = partial(router.post, response=Result, openapi_extra=KEYED)
_SAVE = "/campaigns/{int:campaign_id}/saves/{int:save_id}"


class AskedSave(BaseModel):
    id: int
    name: str = Field(description="Of whoever has to roll.")
    controlled: bool = Field(description="Whether you may roll it.")
    text: str
    chance: float | None = Field(description="From 0 to 1. Null if you may not know it.")
    rolled: str = Field(description="What was rolled, while a re-roll is on offer. Otherwise empty.")


class AskedSavePage(BaseModel):
    items: list[AskedSave]
    count: int


@router.get("/campaigns/{int:campaign_id}/saves", response=AskedSavePage)
def list_saves(request: HttpRequest, campaign_id: int, paging: Query[Paging]) -> AskedSavePage:
    """The saves that wait to be rolled, re-rolled or kept. Yours come first."""
    found = pending.waiting(seat_of(request, campaign_id, RULESET))
    items = [AskedSave.model_validate(vars(each) | {"controlled": each.mine}) for each in found[paging.part]]
    return AskedSavePage(items=items, count=len(found))


@_post(f"{_SAVE}/roll")
def roll_save(request: HttpRequest, campaign_id: int, save_id: int, order: Order) -> Result:
    """Roll a save that was asked for. For the character's player, and GMs."""
    return carry_out(request, campaign_id, order, _on(save_id, answer_save), RULESET)


@_post(f"{_SAVE}/reroll")
def reroll_save(request: HttpRequest, campaign_id: int, save_id: int, order: Order) -> Result:
    """Use a lucky charm on a save that offers it. The second roll stands."""
    do = _on(save_id, lambda act, roll: follow_up(act, actions.reroll(act, roll)))
    return carry_out(request, campaign_id, order, do, RULESET)


@_post(f"{_SAVE}/keep")
def keep_save(request: HttpRequest, campaign_id: int, save_id: int, order: Order) -> Result:
    """Keep a save that offers a re-roll."""
    do = _on(save_id, lambda act, roll: follow_up(act, actions.keep(act, roll)))
    return carry_out(request, campaign_id, order, do, RULESET)


def _on(save_id: int, do: Callable[[ActionContext, PendingRoll], None]) -> Callable[[ActionContext], None]:
    return lambda act: do(act, access.roll_to_answer(act.seat, save_id))
