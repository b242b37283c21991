"""What a character uses in a conflict and whom it faces, in the API."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from campaign.access import Seat, one
from campaign.api.acting import KEYED, carry_out, checked, form_fields
from campaign.api.gate import seat_of
from campaign.api.shapes import Choice, Id, Order, Result, Text
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from characters.access import character_to_change
from characters.pool import api as characters_api
from characters.pool.loaded import load_pool_character
from characters.pool.play_forms import ApproachForm
from combat.conflicts import access, actions
from combat.models import Contender
from rules.pool import Health
from rules.pool.character_file import RULESET

router = Router(tags=["The dice-pool game"])
router.add_router("", characters_api.router)
_CHARACTER = "/campaigns/{int:campaign_id}/characters/{int:character_id}"


class ApproachOrder(Order):
    attribute: Text = Field("", description="Without one, the skill's own is used.")
    skill: Text = ""


class FaceOrder(Order):
    rival_id: Id = Field(description="One of an approach's `choices`.")


class Approach(BaseModel):
    fight_id: int
    attribute: str
    skill: str
    choices: dict[str, list[Choice]] = Field(description="For `attribute`, `skill` and `rival_id`.")


@router.get(f"{_CHARACTER}/approach", response=Approach)
def get_approach(request: HttpRequest, campaign_id: int, character_id: int) -> Approach:
    """What a character uses, and what it could use and whom face. 404 unless it is in a conflict."""
    seat = seat_of(request, campaign_id, RULESET)
    row = _place(seat, character_id)
    form = ApproachForm(None, seat, [load_pool_character(seat, row.character)])
    choices = {
        name: [Choice(value=value, label=label) for value, label in form.fields[name].widget.choices if value]
        for name in ("attribute", "skill")
    }
    choices["rival_id"] = [Choice(value=each.character_id, label=str(each)) for each in _rivals(seat, row)]
    used = actions.approach_of(row)
    return Approach(fight_id=row.conflict_id, attribute=used.attribute, skill=used.skill, choices=choices)


@router.post(f"{_CHARACTER}/approach", response=Result, openapi_extra=KEYED)
def set_approach(request: HttpRequest, campaign_id: int, character_id: int, order: ApproachOrder) -> Result:
    """Say what a character uses in its conflict. For its player, and GMs."""

    def do(act: ActionContext) -> None:
        row = _place(act.seat, character_id)
        loaded = load_pool_character(act.seat, row.character)
        form = checked(ApproachForm(form_fields(order.model_dump()), act.seat, [loaded]))
        actions.set_approach(act, row, form.approach())

    return carry_out(request, campaign_id, order, do, RULESET)


@router.post(f"{_CHARACTER}/face", response=Result, openapi_extra=KEYED)
def face(request: HttpRequest, campaign_id: int, character_id: int, order: FaceOrder) -> Result:
    """Begin an opposed test with someone on the other side. For the character's player, and GMs."""

    def do(act: ActionContext) -> None:
        row = _place(act.seat, character_id)
        rival = next((each for each in _rivals(act.seat, row) if each.character_id == order.rival_id), None)
        if rival is None:
            raise Refusal("Choose someone on the other side who can still act.", "rival_id")
        actions.face(act, row, access.contender(act.seat, rival.pk))

    return carry_out(request, campaign_id, order, do, RULESET)


def _place(seat: Seat, character_id: int) -> Contender:
    return one(access.contenders(seat), character=character_to_change(seat, character_id))


def _rivals(seat: Seat, row: Contender) -> list[Contender]:
    with untracked_reads():
        facing = access.contenders(seat).filter(conflict=row.conflict_id).exclude(foe=row.foe)
        return [each for each in facing if Health(each.character.health).can_act]
