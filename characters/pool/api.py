"""The API's actions in the dice-pool game."""

from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaign.access import Seat
from campaign.api.acting import KEYED, carry_out, checked, form_fields
from campaign.api.gate import seat_of
from campaign.api.shapes import Id, Ids, Number, Order, Paging, Result, Secrecy, Text, Whole
from campaign.engine.context import ActionContext, gm_only
from characters import access
from characters.api import PoolSheet
from characters.models import Character
from characters.pool import opposed_tests, pending, skill_tests
from characters.pool.hands import NO_GEAR
from characters.pool.loaded import load_pool_character
from characters.pool.play_forms import GrantForm, OwnHealthForm, OwnTestForm
from characters.pool.sheet_context import PoolSheetContext
from characters.sheet.edits import edit_health
from rules.pool.character_file import RULESET
from rules.pool.skill_tests import Difficulty

router = Router(tags=["The dice-pool game"])
_CHARACTER = "/campaigns/{int:campaign_id}/characters/{int:character_id}"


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


class SideOrder(Order):
    character_id: Id


class AskedTest(BaseModel):
    id: int
    opposed: bool = Field(description="If so, it is rolled at `/opposed-tests`.")
    name: str = Field(description="Of whoever has to roll.")
    character_id: int | None = Field(description="Only if you may roll it.")
    text: str
    chance: float | None = Field(description="From 0 to 1. Null if you may not know it.")


class AskedTestPage(BaseModel):
    items: list[AskedTest]
    count: int


@router.get("/campaigns/{int:campaign_id}/tests", response=AskedTestPage)
def list_tests(request: HttpRequest, campaign_id: int, paging: Query[Paging]) -> AskedTestPage:
    """The tests that wait for a roll. Yours come first."""
    found = pending.calls(seat_of(request, campaign_id, RULESET))
    items = [
        AskedTest.model_validate(vars(each) | {"character_id": each.character_id if each.mine else None})
        for each in found[paging.part]
    ]
    return AskedTestPage(items=items, count=len(found))


@router.post("/campaigns/{int:campaign_id}/tests/{int:test_id}/roll", response=Result, openapi_extra=KEYED)
def roll_test(request: HttpRequest, campaign_id: int, test_id: int, order: Order) -> Result:
    """Roll a test that a GM asked for. For the character's player, and GMs."""

    def do(act: ActionContext) -> None:
        asked = pending.asked_test(act.seat, test_id)
        access.must_control(act.seat, asked.character)
        skill_tests.answer(act, asked)

    return carry_out(request, campaign_id, order, do, RULESET)


@router.post(
    "/campaigns/{int:campaign_id}/opposed-tests/{int:opposed_id}/roll", response=Result, openapi_extra=KEYED
)
def roll_opposed_test(request: HttpRequest, campaign_id: int, opposed_id: int, order: SideOrder) -> Result:
    """Roll one side of an opposed test. For that character's player, and GMs."""

    def do(act: ActionContext) -> None:
        opposed = pending.opposed(act.seat, opposed_id)
        opposed_tests.answer(act, opposed, access.character_to_change(act.seat, order.character_id))

    return carry_out(request, campaign_id, order, do, RULESET)


@router.post(f"{_CHARACTER}/test", response=Result, openapi_extra=KEYED)
def make_test(request: HttpRequest, campaign_id: int, character_id: int, order: TestOrder) -> Result:
    """Test an attribute and a skill. For the character's player, and GMs."""
    fields = order.model_dump() | {
        "difficulty": Difficulty[order.difficulty.upper()].value,
        "gear_id": NO_GEAR if order.no_gear else order.gear_id,
    }

    def do(act: ActionContext) -> None:
        character = access.character_to_change(act.seat, character_id)
        form = OwnTestForm(form_fields(fields), act.seat, load_pool_character(act.seat, character))
        skill_tests.attempt(act, character, checked(form).test())

    return carry_out(request, campaign_id, order, do, RULESET)


@router.post(f"{_CHARACTER}/health", response=Result, openapi_extra=KEYED)
def set_health(request: HttpRequest, campaign_id: int, character_id: int, order: HealthOrder) -> Result:
    """Harm or heal, by moving a character to a level of health. For its player, and GMs."""

    def do(act: ActionContext) -> None:
        character = access.character_to_change(act.seat, character_id)
        form = checked(OwnHealthForm(form_fields(order.model_dump()), character.health))
        edit_health(act, character, form.level(), form.cleaned_data["reason"])

    return carry_out(request, campaign_id, order, do, RULESET)


@router.post("/campaigns/{int:campaign_id}/grant", response=Result, openapi_extra=KEYED)
def grant_points(request: HttpRequest, campaign_id: int, order: GrantOrder) -> Result:
    """Award skill points and attribute points. For GMs."""
    do = gm_only(lambda act: checked(GrantForm(form_fields(order.model_dump()), act.seat)).give(act))
    return carry_out(request, campaign_id, order, do, RULESET)


def api_sheet(seat: Seat, row: Character) -> PoolSheet:
    sheet_data = PoolSheetContext(seat, row)
    return PoolSheet(
        health=sheet_data.loaded.health.value,
        attributes={name: Number.of(number) for name, _, number in sheet_data.attributes},
        skills=dict(sheet_data.loaded.hero.skills),
        attribute_points=row.attribute_points,
        skill_points=row.skill_points,
    )
