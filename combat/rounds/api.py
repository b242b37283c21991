"""Declaring for a round, in the API."""

from functools import partial
from typing import Any, Literal

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from campaign.access import Seat
from campaign.api.acting import KEYED, carry_out, checked, form_fields
from campaign.api.gate import seat_of
from campaign.api.shapes import Choice, Id, Ids, Order, Result, Text, Whole
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from characters.access import character_to_change
from combat import access
from combat.fights.places import place_on_board
from combat.models import Combatant
from combat.rounds import recheck, spells
from combat.rounds.declare_views import declare_as_filled_in
from combat.rounds.forms import DeclareForm
from combat.rounds.melee import Melee, melee
from combat.rounds.offers import offers
from combat.rounds.plain_choices import stand_by
from rules.tnt.character_file import RULESET
from rules.tnt.combat import CIRCUMSTANCES

router = Router()
_post = partial(router.post, response=Result, openapi_extra=KEYED)
_CHARACTER = "/campaigns/{int:campaign_id}/characters/{int:character_id}"
# The form's fields that offer a choice, and the API's names for them.
_CHOICES = {
    **{name: name for name in ("act", "ways", "troubles", "weapon", "size")},
    **{
        name: f"{name}_id"
        for name in ("seize", "guard", "poison_target", "potion", "drinker", "stone", "burning")
    },
    "companions": "companion_ids",
}


class RoundOrder(Order):
    round: Id | None = Field(None, description="Send it to be refused if the fight has moved on since.")


class DeclareOrder(RoundOrder):
    act: Text = Field(description="One of its `choices`, such as `fight`.", examples=["fight"])
    ways: list[Text] = Field([], max_length=20, description="Such as `defend` or `flee`.")
    feat: Text = Field("", description="What a stunt looks like.")
    weapon: Text = Field("", description="To shoot or throw. Without one, the usual is used.")
    yards: Whole = 0
    size: Literal["normal", "small", "tiny"] = Field("normal", description="Of a shot's target.")
    seize_id: Id | None = Field(None, description="Whom to grapple.")
    sheathe: bool = Field(True, description="Put away what is held, so as to grapple.")
    guard_id: Id | None = Field(None, description="For whom to be a bodyguard.")
    poison_target_id: Id | None = None
    potion_id: Id | None = None
    drinker_id: Id | None = Field(None, description="Who else drinks the potion.")
    stone_id: Id | None = None
    companion_ids: Ids = Field([], description="Who comes along with a home stone.")
    burning_id: Id | None = Field(None, description="Whose fire to put out.")
    troubles: list[Text] | None = Field(
        None, max_length=20, description="For GMs: its circumstances. Without this they stay."
    )


class SpellAnswerOrder(Order):
    caster_id: Id
    power: Text
    agrees: bool


class SpellOffer(BaseModel):
    caster_id: int
    power: str
    text: str


class Declaration(BaseModel):
    fight_id: int
    round: int
    doing: str = Field(description="What stands, in words.")
    changed: str = Field(description="Why it no longer holds as declared, if it does not.")
    ready: bool
    open: bool = Field(description="Whether you may declare now.")
    choices: dict[str, list[Choice]] = Field(description="By the field of a declaration that takes them.")
    offers: list[SpellOffer] = Field(description="Declared spells that wait for this character's answer.")


@router.get(f"{_CHARACTER}/declaration", response=Declaration)
def get_declaration(request: HttpRequest, campaign_id: int, character_id: int) -> Declaration:
    """What a character does this round, and what it could do. 404 unless it is in a running fight."""
    seat = seat_of(request, campaign_id, RULESET)
    row = _place(seat, character_id)
    now = _foreseen(seat, row)
    shown, fields = place_on_board(seat, now, row, ""), DeclareForm(None, seat, now, row).fields
    assert shown.numbers, "Whoever acts for a character reads its sheet"
    return Declaration(
        fight_id=row.fight_id,
        round=row.fight.round,
        doing=shown.numbers.doing,
        changed=shown.numbers.changed,
        ready=now.is_ready(row.pk),
        open=shown.may_declare,
        choices={ours: _choices(fields[name].widget) for name, ours in _CHOICES.items() if name in fields},
        offers=[
            SpellOffer.model_validate(vars(each))
            for each in offers(seat, now)
            if each.target_id == character_id
        ],
    )


@_post(f"{_CHARACTER}/declaration")
def declare(request: HttpRequest, campaign_id: int, character_id: int, order: DeclareOrder) -> Result:
    """Say what a character does, which makes it ready. A spell is declared by casting it."""

    def do(act: ActionContext) -> None:
        row, fields = _place(act.seat, character_id, order.round), order.model_dump()
        if order.troubles is None:
            fields["troubles"] = [name for name in CIRCUMSTANCES if row.declaration.get(name)]
        elif not act.seat.is_gm:
            raise PermissionDenied("Only a GM sets the circumstances.")
        with untracked_reads():
            form = DeclareForm(form_fields(fields), act.seat, melee(act.seat, row.fight), row)
        for name, ours in _CHOICES.items():
            if name not in form.fields and name != "troubles" and fields[ours]:
                raise Refusal(f"{row} has no such choice now.", name)
        declare_as_filled_in(act, row, checked(form))

    return carry_out(request, campaign_id, order, do, RULESET)


@_post(f"{_CHARACTER}/ready")
def confirm(request: HttpRequest, campaign_id: int, character_id: int, order: RoundOrder) -> Result:
    """Be ready, with the declaration that stands. For the character's player, and GMs."""

    def do(act: ActionContext) -> None:
        row = _place(act.seat, character_id, order.round)
        now = _foreseen(act.seat, row)
        if row.pk not in now.standing:
            raise Refusal(f"{row} is out of the fight.")
        stand_by(act, now, now.combatants[row.pk])

    return carry_out(request, campaign_id, order, do, RULESET)


@_post(f"{_CHARACTER}/answer-spell")
def answer_spell(
    request: HttpRequest, campaign_id: int, character_id: int, order: SpellAnswerOrder
) -> Result:
    """Accept or refuse one of a declaration's `offers`. For the target's player, and GMs."""

    def do(act: ActionContext) -> None:
        row = _place(act.seat, character_id)
        caster = access.combatants(row.fight).filter(character=order.caster_id).first()
        spells.answer(act, caster, row.character, order.power, order.agrees)

    return carry_out(request, campaign_id, order, do, RULESET)


def _place(seat: Seat, character_id: int, in_round: int | None = None) -> Combatant:
    fight = access.fight_of(seat, character_to_change(seat, character_id))
    if fight is None:
        raise Http404
    if in_round not in (None, fight.round):
        raise Refusal(f"The fight is in round {fight.round}, so nothing was done.", "round")
    return access.combatant_to_change(seat, fight.pk, character_id)


def _foreseen(seat: Seat, row: Combatant) -> Melee:
    with untracked_reads():
        return recheck.foresee(seat, melee(seat, row.fight))


def _choices(widget: Any) -> list[Choice]:
    """The widget's are those that are open: its field takes more, to refuse them with a reason."""
    return [Choice(value=value, label=str(label)) for value, label in widget.choices if value != ""]
