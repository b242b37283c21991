"""Drinking a potion: at once, or in a fight as the round's act."""

from django import forms
from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.access import item_to_change
from characters.gear.magic_items import potions_at_hand
from characters.hooks import tnt_hooks
from characters.loaded import load_character, load_characters
from characters.models import Character, Effect, Item
from characters.round_panels import for_one_round
from magic.items import disguises, potions
from magic.items.forms import DrinkForm
from parties.access import members, party_of


@panel
@for_one_round
def drink_item(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    owner, item = item_to_change(seat, item_id)
    return _drink(request, seat, owner, [item])


@panel
@for_one_round
def drink_potion(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    owner = access.character_to_change(seat, character_id)
    with untracked_reads():
        at_hand = potions_at_hand(load_character(seat, owner))
    if not at_hand:
        raise Refusal(f"{owner} has no potion at hand.")
    return _drink(request, seat, owner, at_hand)


@action
def reveal_potion(request: HttpRequest, act: ActionContext, effect_id: int) -> None:
    act.seat.must_be_gm()
    disguises.reveal_potion(act, one(Effect.objects.filter(campaign=act.campaign), pk=effect_id))


def _drink(request: HttpRequest, seat: Seat, owner: Character, items: list[Item]) -> Panel:
    bottles = [(each.pk, each.value.counted) for each in items]
    form = DrinkForm(form_data(request), potion=bottles, drinker=_drinkers(seat, owner))
    place = tnt_hooks(seat).place_of(owner)
    if place and seat.is_gm:
        form.fields["at_once"] = forms.BooleanField(required=False, label="Drink at once, outside the round")

    def chosen() -> Item:
        return one(Item.objects.filter(purse=owner.purse_id), pk=form.cleaned_data["potion"])

    def drink(act: ActionContext) -> None:
        drinker = access.character(seat, form.cleaned_data["drinker"] or owner.pk)
        if place and not form.cleaned_data.get("at_once"):
            tnt_hooks(act.seat).declare_potion(act, place, chosen(), drinker)
        else:
            potions.drink(act, owner, chosen(), drinker)

    def preview() -> list[str]:
        potion = chosen()
        if potion.loot:
            return ["There is no telling what it will do."]
        spread = f"{potion.power} to {6 * potion.power} {potion.attribute}"
        return [seat.book.items[potion.name].description, f"This one rolls {potion.power}d6: {spread}."]

    if place:
        intro = "It takes the whole round, with no combat roll, and is drunk when the round is applied."
        return Panel("Drink a potion", "Declare for this round", drink, form, intro, preview)
    return Panel("Drink a potion", "Drink", drink, form, preview=preview, dice=any(i.power for i in items))


def _drinkers(seat: Seat, owner: Character) -> list[tuple[int, str]]:
    with untracked_reads():
        living = members(seat, party_of(seat, owner)).filter(dead=False)
        others = load_characters(seat, living.exclude(pk=owner.pk))
    return [(owner.pk, owner.name)] + [
        (each.character.pk, each.character.name + ("" if each.able else f" ({each.view.state.value})"))
        for each in others
        if not each.able or access.controls(seat, each.character)
    ]


urlpatterns = [
    path("characters/<int:character_id>/drink/", drink_potion, name="drink_potion"),
    path("items/<int:item_id>/drink/", drink_item, name="drink_item"),
    path("effects/<int:effect_id>/reveal/", reveal_potion, name="reveal_potion"),
]
