from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import offer
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.pool import health
from characters.pool.play_forms import GroupHealthForm, HealthForm, OwnHealthForm
from characters.sheet import edits
from rules.pool import Health


@panel
def move_health(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    form = OwnHealthForm(form_data(request), character.health)

    def preview() -> list[str]:
        waits = edits.health_waits(seat, character, _chosen(form))
        return [f"{_chosen(form).effect}.", *["Better health waits for the GM's approval."] * waits]

    return Panel(
        f"{character}'s health",
        "Set health",
        lambda act: edits.edit_health(act, character, form.level(), form.cleaned_data["reason"]),
        form,
        preview=preview,
        dice=True,
    )


@panel
def harm_or_heal(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = GroupHealthForm(form_data(request), initial={"who": request.GET.getlist("who")})
    offer(form, "who", access.choices(access.at_hand(seat)))

    def do(act: ActionContext) -> None:
        chosen = access.picked(access.at_hand(seat), form.cleaned_data["who"])
        for character in [each for each in chosen if each.health != _chosen(form)] or chosen:
            health.set_health(act, character, _chosen(form), form.cleaned_data["reason"])

    return Panel(
        "Harm or heal", "Set health", do, form, preview=lambda: [f"{_chosen(form).effect}."], dice=True
    )


@action
def spare(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    health.spare(act, access.character_to_change(act.seat, character_id))


def _chosen(form: HealthForm) -> Health:
    return Health(form.cleaned_data["health"])


urlpatterns = [
    path("pool/health/", harm_or_heal, name="pool_harm"),
    path("pool/characters/<int:character_id>/health/", move_health, name="pool_health"),
    path("pool/characters/<int:character_id>/health/spare/", spare, name="pool_spare"),
]
