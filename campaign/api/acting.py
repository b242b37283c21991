"""An API action checks its fields with the page's own form and calls the same action, so the two agree."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django import forms
from django.http import Http404, HttpRequest, QueryDict

from campaign.api.gate import seat_of, with_a_gm
from campaign.api.shapes import Event, Order, Result
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from campaign.engine.refusal import Refusal
from campaign.forms import EnvelopeForm, valid
from campaign.http import user_of
from campaign.log import entries as log

Form = TypeVar("Form", bound=forms.Form)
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
}


def carry_out(
    request: HttpRequest,
    campaign_id: int,
    order: Order,
    do: Callable[[ActionContext], object],
    game: str = "",
) -> Result:
    """`game` is a key, and makes it 404 in a campaign of any other."""
    if game and seat_of(request, campaign_id).game.key != game:
        raise Http404
    key = request.headers.get("Idempotency-Key")

    def run(act: ActionContext) -> object:
        with_a_gm(act.seat)
        return do(act)

    try:
        done = perform(
            user_of(request),
            campaign_id,
            run,
            key=f"{request.path} {key}" if key else "",
            faces=" ".join(map(str, order.faces)),
            reason=valid(EnvelopeForm({"overrule": order.overrule}))["overrule"],
        )
    except Refusal as refusal:
        names = {theirs: ours for ours, theirs in _FORM_NAMES.items() if ours in type(order).model_fields}
        # Only the form for harm has this name for it.
        names["cause"] = "reason"
        refusal.errors = {names.get(name, name): said for name, said in refusal.errors.items()}
        raise
    entries = log.entries(done.seat, [done.event] if done.event else [])
    return Result(event=Event.of(entries[0]) if entries else None)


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
