"""What players do about fire and poison."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.forms import offer
from campaign.http import Panel, form_data, panel
from characters import access
from characters.access import item_to_change
from characters.harm import fire, poison
from characters.harm.forms import CoatForm, HelperForm, PatientForm
from characters.hooks import tnt_hooks
from characters.loaded import load_character
from characters.models import Character, Effect, EffectKind, Item
from characters.round_panels import for_one_round
from rules.tnt.entries import Poison

NO_DOSE = 0
IN_A_FIGHT = "In a fight it takes the round, and is done when the round is applied."
ANTIDOTE = f"Half the loss comes back. The giver spends the weakest dose that will do. {IN_A_FIGHT}"


@panel
@for_one_round
def put_out(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    patient = access.character(seat, character_id)
    form = HelperForm(form_data(request), _helpers(seat, patient))

    def beat(act: ActionContext) -> None:
        helper = access.character_to_change(seat, form.cleaned_data["helper"])
        if place := tnt_hooks(act.seat).place_of(helper):
            tnt_hooks(act.seat).declare_dousing(act, place, patient)
        else:
            fire.put_out(act, helper, patient)

    intro = (
        "Someone else spends a round on it, and makes a DEX save against 10. If it fails, the fire burns on. "
        "In a fight this is their declaration, and the save is made when the round is applied."
    )
    return Panel(f"Put out the fire on {patient}", "Roll", beat, form, intro, dice=True)


@panel
@for_one_round
def give_antidote(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    patient = access.character(seat, character_id)
    free = [(NO_DOSE, "The GM, with no dose spent")] if seat.is_gm else []
    form = HelperForm(form_data(request), _helpers(seat, patient) + free)

    def give(act: ActionContext) -> None:
        giver = form.cleaned_data["helper"]
        if giver == NO_DOSE:
            poison.neutralise(act, patient)
        else:
            _treat(act, access.character_to_change(seat, giver), patient)

    return Panel(f"An antidote for {patient}", "Give it", give, form, ANTIDOTE)


@panel
@for_one_round
def coat_weapon(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    return _coating(request, seat, access.character_to_change(seat, character_id))


@panel
@for_one_round
def use_poison(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    return _coating(request, seat, *item_to_change(seat, item_id))


@panel
@for_one_round
def use_antidote(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    giver, _ = item_to_change(seat, item_id)
    poisoned = Effect.objects.filter(campaign=seat.campaign, kind=EffectKind.POISONED).values("character")
    patients = access.choices(access.at_hand(seat).filter(pk__in=poisoned))
    form = PatientForm(form_data(request), patients)

    def give(act: ActionContext) -> None:
        _treat(act, giver, access.character(seat, form.cleaned_data["patient"]))

    intro = ANTIDOTE if patients else "Nobody has been poisoned in the last five minutes."
    return Panel(f"{giver} gives an antidote", "Give it", give, form, intro)


def _treat(act: ActionContext, giver: Character, patient: Character) -> None:
    if place := tnt_hooks(act.seat).place_of(giver):
        tnt_hooks(act.seat).declare_antidote(act, place, patient)
    else:
        poison.give_antidote(act, giver, patient)


def _coating(request: HttpRequest, seat: Seat, character: Character, first: Item | None = None) -> Panel:
    owner = load_character(seat, character)
    stock = sorted(poison.doses(owner, Poison), key=lambda dose: dose[0] != first)
    doses = [(item.pk, f"{ware.name} ({item.quantity} left)") for item, ware in stock]
    form = CoatForm(form_data(request))
    offer(form, "dose", doses)
    offer(form, "weapon", [(item.pk, str(item)) for item in poison.coatable(owner)])

    def coat(act: ActionContext) -> None:
        dose = one(Item.objects.filter(purse=character.purse_id), pk=form.cleaned_data["dose"])
        attribute, weapon_id = form.cleaned_data["attribute"], form.cleaned_data["weapon"] or 0
        if place := tnt_hooks(act.seat).place_of(character):
            tnt_hooks(act.seat).declare_coating(act, place, dose, attribute, weapon_id)
        else:
            poison.coat_weapon(act, character, dose, attribute, weapon_id)

    intro = f"It lasts ten minutes, or one round of fighting. {IN_A_FIGHT}"
    return Panel("Coat a weapon", "Coat it", coat, form, intro)


def _helpers(seat: Seat, patient: Character) -> list[tuple[int, str]]:
    """This person's characters, with the patient last."""
    seat.must_play()
    with untracked_reads():
        mine = [each for each in access.at_hand(seat).filter(dead=False) if access.controls(seat, each)]
    return access.choices(sorted(mine, key=lambda each: each == patient))


urlpatterns = [
    path("characters/<int:character_id>/put-out/", put_out, name="put_out"),
    path("characters/<int:character_id>/antidote/", give_antidote, name="give_antidote"),
    path("characters/<int:character_id>/coat-weapon/", coat_weapon, name="coat_weapon"),
    path("items/<int:item_id>/coat-weapon/", use_poison, name="use_poison"),
    path("items/<int:item_id>/antidote/", use_antidote, name="use_antidote"),
]
