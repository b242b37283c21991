"""The API's actions in Tunnels & Trolls."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from campaign.api.acting import KEYED, carry_out, checked, form_fields
from campaign.api.shapes import Id, Ids, Order, Result, Secrecy, Text, Whole
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters import access
from characters.harm.forms import HarmForm
from characters.harm.perils import harm_or_heal
from characters.loaded import load_character
from characters.saves import api as asked_saves
from characters.saves.answers import make_save
from characters.saves.forms import SaveForm
from combat.rounds import api as declarations
from magic.casting.actions import cast_or_declare
from magic.casting.forms import CastForm
from magic.casting.resolve import SELF_DESTRUCTIVE
from parties.awards.forms import AwardForm
from rules import tnt
from rules.tnt.character_file import RULESET

router = Router(tags=["Tunnels & Trolls"])
router.add_router("", asked_saves.router)
router.add_router("", declarations.router)
_post = partial(router.post, response=Result, openapi_extra=KEYED)


class SaveOrder(Order):
    attribute: Text = Field(description="Such as `DEX`.", examples=["DEX"])
    target: Whole = Field(examples=[10])
    reason: Text = ""
    secrecy: Secrecy = "public"


class HealOrder(Order):
    character_ids: Ids
    points: Whole | Text = Field(description="A number, or dice such as `2d+3`, which are rolled for each.")
    attribute: Text = "CON"
    reason: Text = ""


class HarmOrder(HealOrder):
    armour: Literal["none", "all", "magical"] = Field("none", description="The armour that counts.")


class CastOrder(Order):
    power: Text = Field(description="Its name, as in a sheet's `powers`.")
    strength: Whole = 1
    target_ids: Ids = []
    helper_ids: Ids = Field([], description="Who shares the cost of a ritual.")
    rings: Whole = Field(0, description="ESS to take from rings.")
    daring: bool = Field(False, description="Pay even if that incapacitates the caster.")
    even_if_idle: bool = Field(
        True, description="Send false to be refused a cast that can do nothing, such as healing the unhurt."
    )
    at_once: bool = Field(False, description="For GMs: cast outside the round of a fight.")
    points: Annotated[dict[Text, Whole], Field(max_length=20)] = Field(
        {}, description="By attribute, for a power that raises, lowers or rearranges them."
    )
    size: Literal["grow", "shrink"] | None = None
    item_id: Id | None = Field(None, description="For a power that enchants, stores or transmutes an item.")
    count: Whole | None = Field(
        None, description="How many of that stack to store or transmute. All, if left out."
    )
    stay: bool = Field(False, description="For a power that teleports: stay in the fight.")
    effect_id: Id | None = Field(None, description="For a power that dispels.")
    name: Text = Field("", description="Of what is summoned.")
    abilities: list[Text] = Field([], max_length=20, description="Of what is summoned.")
    words: Text = Field("", description="An order, a question, a destination, or the thing to make.")
    self_destructive: bool = False


class AwardOrder(Order):
    character_ids: Ids
    xp: Whole = Field(0, description="For each. A minus takes away.")
    gold: Whole | Text = Field("", description='Gold pieces to split. Send a fraction as text: `"12.5"`.')
    reason: Text


@_post("/campaigns/{int:campaign_id}/characters/{int:character_id}/save")
def save(request: HttpRequest, campaign_id: int, character_id: int, order: SaveOrder) -> Result:
    """Make a saving roll. For the character's player, and GMs."""

    def do(act: ActionContext) -> None:
        character = access.character_to_change(act.seat, character_id)
        make_save(act, character, checked(SaveForm(form_fields(order.model_dump()))).call())

    return carry_out(request, campaign_id, order, do, RULESET)


@_post("/campaigns/{int:campaign_id}/characters/{int:character_id}/cast")
def cast(request: HttpRequest, campaign_id: int, character_id: int, order: CastOrder) -> Result:
    """Cast a spell or miracle, or in a fight declare it for the round. For the caster's player, and GMs."""

    def do(act: ActionContext) -> None:
        caster = load_character(act.seat, access.character_to_change(act.seat, character_id))
        if (power := act.book.powers.find(order.power)) is None:
            raise Refusal("There is no power of that name.", "power")
        if not set(order.points) <= set(tnt.ATTRIBUTES):
            raise Refusal(f"The attributes are {', '.join(tnt.ATTRIBUTES)}.", "points")
        reshaped = {"abilities": ", ".join(order.abilities), SELF_DESTRUCTIVE: order.self_destructive}
        form = CastForm(form_fields(order.model_dump() | order.points | reshaped), act.seat, caster, power)
        cast_or_declare(act, **checked(form).arguments())

    return carry_out(request, campaign_id, order, do, RULESET)


@_post("/campaigns/{int:campaign_id}/harm")
def harm(request: HttpRequest, campaign_id: int, order: HarmOrder) -> Result:
    """Harm some characters. For GMs."""
    return carry_out(request, campaign_id, order, _harm_or_heal(order, "hurt"), RULESET)


@_post("/campaigns/{int:campaign_id}/heal")
def heal(request: HttpRequest, campaign_id: int, order: HealOrder) -> Result:
    """Heal some characters. For GMs."""
    return carry_out(request, campaign_id, order, _harm_or_heal(order, "heal"), RULESET)


def _harm_or_heal(order: HealOrder, change: str) -> Callable[[ActionContext], object]:
    fields = form_fields({**order.model_dump(), "cause": order.reason, "change": change})
    return gm_only(lambda act: harm_or_heal(act, **checked(HarmForm(fields, act.seat)).arguments()))


@_post("/campaigns/{int:campaign_id}/award")
def award(request: HttpRequest, campaign_id: int, order: AwardOrder) -> Result:
    """Award XP, gold or both. For GMs."""
    do = gm_only(lambda act: checked(AwardForm(form_fields(order.model_dump()), act.seat)).give(act))
    return carry_out(request, campaign_id, order, do, RULESET)
