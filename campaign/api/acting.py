"""An API action checks its fields with the page's own form and calls the same action, so the two agree."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest, QueryDict

from campaign.api.gate import seat_of, with_a_gm
from campaign.api.shapes import Event, Order, Result
from campaign.engine.context import ActionContext
from campaign.engine.perform import ActionResult, perform
from campaign.engine.refusal import Refusal
from campaign.forms import EnvelopeForm, valid
from campaign.http import user_of
from campaign.log import entries as log

Form = TypeVar("Form", bound=forms.Form)
Made = TypeVar("Made")
KEYED = {
    "parameters": [
        {
            "name": "Idempotency-Key",
            "in": "header",
            "required": False,
            "schema": {"type": "string"},
            "description": "A request that repeats a key does nothing, and answers as the first did.",
        }
    ]
}
# The API's name for a field, and the forms' name for it.
_FORM_NAMES = {
    "character_ids": "who",
    "target_ids": "targets",
    "helper_ids": "helpers",
    "gear_id": "gear",
    "item_id": "item",
    "effect_id": "effect",
    "xp": "amount",
    "parent_id": "parent",
    "readers": "chosen",
    **{f"{name}_id": name for name in ("seize", "guard", "poison_target", "burning")},
    **{f"{name}_id": name for name in ("potion", "drinker", "stone")},
    "companion_ids": "companions",
}


def carry_out(
    request: HttpRequest,
    campaign_id: int,
    order: Order,
    do: Callable[[ActionContext], object],
    game: str = "",
) -> Result:
    """`game` is a key, and makes it 404 in a campaign of any other."""
    if game:
        seat_of(request, campaign_id, game)
    return Result(event=event_of(performed(request, campaign_id, order, do)))


def performed(
    request: HttpRequest, campaign_id: int, order: Order, do: Callable[[ActionContext], Made]
) -> ActionResult[Made]:
    """For an operation that answers with more than its event."""
    key = request.headers.get("Idempotency-Key")
    address = request.path if request.method == "POST" else f"{request.method} {request.path}"

    def run(act: ActionContext) -> Made:
        with_a_gm(act.seat)
        return do(act)

    try:
        return perform(
            user_of(request),
            campaign_id,
            run,
            key=f"{address} {key}" if key else "",
            faces=" ".join(map(str, order.faces)),
            reason=valid(EnvelopeForm({"overrule": order.overrule}))["overrule"],
        )
    except Refusal as refusal:
        names = {theirs: ours for ours, theirs in _FORM_NAMES.items() if ours in type(order).model_fields}
        # Only the form for harm has this name for it.
        names["cause"] = "reason"
        refusal.errors = {names.get(name, name): said for name, said in refusal.errors.items()}
        raise


def event_of(done: ActionResult[Any]) -> Event | None:
    entries = log.entries(done.seat, [done.event] if done.event else [])
    return Event.of(entries[0]) if entries else None


def form_fields(fields: Mapping[str, Any]) -> QueryDict:
    data = QueryDict(mutable=True)
    for name, value in fields.items():
        if value is not None and value is not False:
            values = value if isinstance(value, list) else [value]
            data.setlist(_FORM_NAMES.get(name, name), [str(each) for each in values])
    return data


def checked(form: Form) -> Form:
    valid(form)
    return form
