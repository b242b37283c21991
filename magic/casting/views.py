"""The casting panel, and the answers to a cast that waits."""

from django import forms
from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.perform import ActionContext
from campaign.engine.refusal import Refusal
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character
from combat.fights import portals
from combat.rounds.declarations import as_caster, blast_targets, declare_spell, place_of
from magic.casting import actions, pending
from magic.casting.begin import abandon
from magic.casting.forms import CastForm, OfferingForm
from magic.casting.known_powers import known_powers
from magic.casting.previews import preview
from magic.lasting import actions as lasting
from magic.lasting.forms import TravellersForm
from magic.models import Stage
from magic.outcomes.places import PORTAL
from table.time import advance


@panel
def cast(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    caster = load_character(seat, access.character_to_change(seat, character_id))
    name = request.POST.get("power") or request.GET.get("power")
    if not name:
        return _choose(caster)
    power = seat.book.powers[name]
    form = CastForm(form_data(request), seat, caster, power)

    def people(field: str) -> list[Character]:
        return access.picked(access.known(seat), form.cleaned_data.get(field, ()))

    def helping() -> list[Character]:
        """As the panel lists them, which is the order in which the preview gives their shares."""
        return sorted(people("helpers"), key=lambda each: form.cleaned_data["helpers"].index(each.pk))

    place = None if power.ritual else place_of(caster.character)
    if place and seat.is_gm:
        form.fields["at_once"] = forms.BooleanField(required=False, label="Cast at once, outside the round")

    def declared() -> bool:
        return bool(place and not form.cleaned_data.get("at_once"))

    def show() -> list[str]:
        fighter = None
        if place and declared():
            fighter = as_caster(
                seat, place, power, people("targets"), place.declaration.get("stay_out", False)
            )
        helpers = len(people("helpers"))
        return preview(seat, caster, form.intent(), people("targets"), helpers, form.suited, fighter)

    def do(act: ActionContext) -> None:
        targets = people("targets")
        blasts = place and declared() and blast_targets(place, power, targets)
        form.warn_if_idle(act, targets, bool(blasts))
        if place and declared():
            declare_spell(act, place, form.intent(), targets)
        else:
            actions.cast(act, caster.character, form.intent(), targets, helping())

    return Panel(
        f"{caster.character} casts {power.name}",
        "Begin the ritual" if power.ritual else "Declare for this round" if place else "Cast",
        do,
        form,
        power.description,
        show,
        dice=seat.is_gm and bool(power.save) and power.hostile and not power.ritual,
        template="magic/cast.html",
    )


def _choose(caster: LoadedCharacter) -> Panel:
    def refuse(act: ActionContext) -> None:
        raise Refusal("Choose a power.")

    known = known_powers(caster)
    intro = f"{caster.spendable_ess} ESS to spend." if known else f"{caster.character} knows no powers."
    context = {"known": known, "caster": caster.character}
    title = f"What does {caster.character} cast?"
    return Panel(title, "Cast", refuse, intro=intro, template="magic/cast_choose.html", context=context)


@panel
def agree(request: HttpRequest, seat: Seat, castparticipant_id: int) -> Panel:
    part = pending.part_to_answer(seat, castparticipant_id)
    form = OfferingForm(
        form_data(request), load_character(seat, part.character), seat.book.powers[part.casting.power]
    )
    title = pending.title(seat, part.casting)
    return Panel(title, "Agree", lambda act: actions.agree(act, part, form.offering()), form)


@action
def release(request: HttpRequest, act: ActionContext, effect_id: int) -> None:
    act.seat.must_play()
    lasting.release(act, one(lasting.lasting_powers(act.seat), pk=effect_id))
    actions.release_casts(act)


@panel
def step_through(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    seat.must_play()
    portal = one(lasting.lasting_powers(seat), part=PORTAL, pk=effect_id)
    form = TravellersForm(form_data(request), seat)

    def do(act: ActionContext) -> None:
        portals.step_through(act, portal, access.picked(access.readable(seat), form.cleaned_data["who"]))

    intro = (f"It leads to “{portal.note}”. " if portal.note else "") + "Whoever is in a fight leaves it."
    return Panel(f"{portal.character}'s {portal}", "Step through", do, form, intro)


@action
def decline(request: HttpRequest, act: ActionContext, castparticipant_id: int) -> None:
    actions.decline(act, pending.part_to_answer(act.seat, castparticipant_id))


@action
def press_on(request: HttpRequest, act: ActionContext, casting_id: int) -> None:
    actions.press_on(act, pending.casting_to_change(act.seat, casting_id))


@action
def give_up(request: HttpRequest, act: ActionContext, casting_id: int) -> None:
    abandon(act, pending.casting_to_change(act.seat, casting_id))


@action
def finish_ritual(request: HttpRequest, act: ActionContext, casting_id: int) -> None:
    ritual = pending.casting_to_change(act.seat, casting_id)
    act.seat.must_be_gm()
    if ritual.stage != Stage.CHANTING or ritual.ends is None:
        raise Refusal("That is not a ritual under way.")
    advance(act, max(ritual.ends - act.now, 1))


urlpatterns = [
    path("characters/<int:character_id>/cast/", cast, name="cast"),
    path("effects/<int:effect_id>/release/", release, name="release_power"),
    path("effects/<int:effect_id>/portal/", step_through, name="step_through"),
    path("castings/parts/<int:castparticipant_id>/agree/", agree, name="agree_to_casting"),
    path("castings/parts/<int:castparticipant_id>/decline/", decline, name="decline_casting"),
    path("castings/<int:casting_id>/press-on/", press_on, name="press_on"),
    path("castings/<int:casting_id>/abandon/", give_up, name="abandon_casting"),
    path("castings/<int:casting_id>/finish/", finish_ritual, name="finish_ritual"),
]
