"""The casting panel, and the answers to a cast that waits."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.hooks import tnt_hooks
from characters.loaded import LoadedCharacter, load_character
from characters.round_panels import for_one_round
from magic.casting import actions, pending
from magic.casting.begin import abandon
from magic.casting.forms import CastForm, PaymentForm
from magic.casting.known_powers import known_powers
from magic.casting.previews import preview
from magic.lasting import actions as lasting
from magic.lasting.forms import TravellersForm
from magic.outcomes.places import PORTAL
from rules.tnt.powers.rulings import needs_a_gm


@panel
@for_one_round
def cast(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    caster = load_character(seat, access.character_to_change(seat, character_id))
    name = request.POST.get("power") or request.GET.get("power")
    if not name:
        return _choose(seat, caster)
    power = seat.book.powers[name]
    form = CastForm(form_data(request), seat, caster, power)
    place = form.place

    def show() -> list[str]:
        targets, fighter = form.people("targets"), None
        if place and not form.cleaned_data.get("at_once"):
            stays_out = place.declaration.get("stay_out", False)
            fighter = tnt_hooks(seat).as_caster(seat, place, power, targets, stays_out)
        helpers = len(form.people("helpers"))
        return preview(seat, caster, form.intent(), targets, helpers, form.suited, fighter)

    return Panel(
        f"{caster.character} casts {power.name}",
        "Begin the ritual" if power.ritual else "Declare for this round" if place else "Cast",
        lambda act: actions.cast_or_declare(act, **form.arguments()),
        form,
        power.description,
        show,
        dice=seat.is_gm and bool(power.save) and power.hostile and not power.ritual,
        template="magic/casting/cast.html",
    )


def _choose(seat: Seat, caster: LoadedCharacter) -> Panel:
    def refuse(act: ActionContext) -> None:
        raise Refusal("Choose a power.")

    known = known_powers(caster)
    intro = f"{caster.spendable_ess} ESS to spend." if known else f"{caster.character} knows no powers."
    if seat.campaign.narrated and known:
        known = [each for each in known if not needs_a_gm(each.power)]
        intro += " Powers that only a GM could rule on are left out."
    context = {"known": known, "caster": caster.character}
    title = f"What does {caster.character} cast?"
    return Panel(title, "Cast", refuse, intro=intro, template="magic/casting/choose.html", context=context)


@panel
def agree(request: HttpRequest, seat: Seat, castparticipant_id: int) -> Panel:
    part = pending.part_to_answer(seat, castparticipant_id)
    payer = load_character(seat, part.character)
    form = PaymentForm(form_data(request), payer, seat.book.powers[part.casting.power])
    title = pending.title(seat, part.casting)
    return Panel(title, "Agree", lambda act: actions.agree(act, part, form.payment()), form)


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
        who = access.picked(access.readable(seat), form.cleaned_data["who"])
        tnt_hooks(seat).step_through_portal(act, portal, who)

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
    actions.finish_ritual(act, pending.casting_to_change(act.seat, casting_id))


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
