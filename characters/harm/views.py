from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.harm import death, perils
from characters.harm.forms import EffectForm, FallForm, HarmForm, PoisonForm, VictimsForm
from characters.models import Effect
from rules.tnt.hazards import falling_dice


def _panel(title: str, submit: str, peril: Callable[..., None], form: VictimsForm, **options: Any) -> Panel:
    return Panel(title, submit, lambda act: peril(act, **form.arguments()), form, **options)


@panel
def harm_or_heal(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = HarmForm(form_data(request), seat)
    form.initial["who"] = request.GET.getlist("who")
    return _panel("Harm or heal", "Apply", perils.harm_or_heal, form, dice=True)


@panel
def fall(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = FallForm(form_data(request), seat)

    def damage() -> list[str]:
        return [f"{falling_dice(form.cleaned_data['feet'])}d each, less any magical protection."]

    return _panel("A fall", "Roll", perils.fall, form, preview=damage, dice=True)


@panel
def ignite(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    intro = "1d a round, until a 1 is rolled or a friend puts it out."
    return _panel("Fire", "Set alight", perils.ignite, VictimsForm(form_data(request), seat), intro=intro)


@panel
def give_poison(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = PoisonForm(form_data(request), seat)
    intro = "There is no save, and armour does not help."
    return _panel("Poison", "Roll", perils.give_poison, form, intro=intro, dice=True)


@panel
def add_effect(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    return _panel("An effect", "Add", perils.add_effect, EffectForm(form_data(request), seat))


@action
def end_effect(request: HttpRequest, act: ActionContext, effect_id: int) -> None:
    act.seat.must_be_gm()
    perils.end_effect(act, one(Effect.objects.filter(campaign=act.campaign), pk=effect_id))


@action
def confirm_death(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    death.confirm_death(act, access.character(act.seat, character_id))


@action
def spare(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    death.spare(act, access.character(act.seat, character_id))


urlpatterns = [
    path("harm/", harm_or_heal, name="harm"),
    path("harm/fall/", fall, name="fall"),
    path("harm/fire/", ignite, name="ignite"),
    path("harm/poison/", give_poison, name="poison"),
    path("effects/new/", add_effect, name="add_effect"),
    path("effects/<int:effect_id>/end/", end_effect, name="end_effect"),
    path("characters/<int:character_id>/confirm-death/", confirm_death, name="confirm_death"),
    path("characters/<int:character_id>/spare/", spare, name="spare"),
]
