"""What the GM does to characters: harm, perils, effects, and the word on the dying."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.chat.actions import heading
from campaign.engine.perform import ActionContext
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.amounts import ToRoll
from characters.harm import actions, death, effects, hazards, poison
from characters.harm.forms import EffectForm, FallForm, HarmForm, PoisonForm, VictimsForm
from characters.lines import readers
from characters.models import Character, Effect
from magic.casting.actions import release_casts
from rules.dice.working import steps
from rules.tnt.hazards import falling_dice


@panel
def harm_or_heal(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = HarmForm(form_data(request), seat)

    def apply(act: ActionContext) -> None:
        for character in _victims(seat, form):
            _harm_or_heal(act, character, form.cleaned_data)

    return Panel("Harm or heal", "Apply", apply, form, dice=True)


def _harm_or_heal(act: ActionContext, character: Character, given: Mapping[str, Any]) -> None:
    wanted, attribute, cause = given["points"], given["attribute"], given["cause"]
    points, results = wanted.roll(act) if isinstance(wanted, ToRoll) else (wanted, [])
    # Beside the amount, the dice would give away the adds of one whose numbers are secret.
    secret = bool(results) and wanted.readers(character) != readers(character)
    throws = () if secret or not results else results[0].throws
    if given["change"] == "heal":
        actions.heal(act, character, points, attribute, cause, throws)
    else:
        hazards.strike(act, character, points, given["armour"], attribute, cause, throws)
    for result in results:
        whose = "" if wanted.whose in (None, character) else str(wanted.whose)
        act.say(
            "roll",
            f"Rolled for {character}: {heading(result.expression, whose)}",
            to=wanted.readers(character),
            throws=result.throws,
            total=result.total,
            working=steps(result),
            folded=True,
        )


@panel
def fall(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = FallForm(form_data(request), seat)

    def apply(act: ActionContext) -> None:
        for character in _victims(seat, form):
            hazards.fall(act, character, form.cleaned_data["feet"])

    def damage() -> list[str]:
        return [f"{falling_dice(form.cleaned_data['feet'])}d each, less any magical protection."]

    return Panel("A fall", "Roll", apply, form, preview=damage, dice=True)


@panel
def ignite(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = VictimsForm(form_data(request), seat)

    def apply(act: ActionContext) -> None:
        for character in _victims(seat, form):
            hazards.ignite(act, character)

    return Panel(
        "Fire", "Set alight", apply, form, "1d a round, until a 1 is rolled or a friend puts it out."
    )


@panel
def give_poison(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = PoisonForm(form_data(request), seat)

    def apply(act: ActionContext) -> None:
        for character in _victims(seat, form):
            poison.poison(act, character, form.cleaned_data["strength"], form.cleaned_data["attribute"])

    return Panel("Poison", "Roll", apply, form, "There is no save, and armour does not help.", dice=True)


@panel
def add_effect(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = EffectForm(form_data(request), seat)

    def apply(act: ActionContext) -> None:
        given = form.cleaned_data
        details = {name: value for name, value in given.items() if name not in ("who", "lasts")}
        for character in _victims(seat, form):
            effects.add_effect(act, Effect(character=character, **details), given["lasts"])

    return Panel("An effect", "Add", apply, form)


@action
def end_effect(request: HttpRequest, act: ActionContext, effect_id: int) -> None:
    act.seat.must_be_gm()
    effects.end_effect(act, one(Effect.objects.filter(campaign=act.campaign), pk=effect_id))
    release_casts(act)


@action
def confirm_death(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    death.confirm_death(act, access.character(act.seat, character_id))


@action
def spare(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    death.spare(act, access.character(act.seat, character_id))


def _victims(seat: Seat, form: VictimsForm) -> list[Character]:
    return access.picked(access.readable(seat), form.cleaned_data["who"])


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
