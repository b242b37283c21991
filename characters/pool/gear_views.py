"""Gear and coins on the dice-pool sheet."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.access import item_to_change
from characters.models import Character, Standing
from characters.pool import gear
from characters.pool.gear_forms import CoinsForm, EditGearForm, NewGearForm, ReceiverForm
from characters.pool.loaded import gear_of, load_pool_character
from rules.pool.coins import format_coins


@panel
def add_gear(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    form = NewGearForm(form_data(request), load_pool_character(seat, character))
    title = f"Gear for {character}"
    return Panel(
        title, "Add", lambda act: gear.add_gear(act, character, form.gear(), form.cleaned_data["price"]), form
    )


@panel
def edit_gear(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    character, item = item_to_change(seat, item_id)
    loaded = load_pool_character(seat, character)
    form = EditGearForm(form_data(request), loaded, gear_of(item, loaded.book))
    return Panel(f"Edit {item.name}", "Save", lambda act: gear.edit_gear(act, item, form.gear()), form)


@panel
def give_gear(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    character, item = item_to_change(seat, item_id)
    known = access.known(seat).filter(standing=Standing.ACTIVE)
    others = known.exclude(pk=character.pk).order_by("npc", "pk")
    form = ReceiverForm(form_data(request), access.choices(others))
    return Panel(
        f"Give {item.name}",
        "Give",
        lambda act: gear.give_gear(act, item, one(others, pk=form.cleaned_data["receiver"])),
        form,
    )


@action
def discard_gear(request: HttpRequest, act: ActionContext, item_id: int) -> None:
    gear.discard_gear(act, item_to_change(act.seat, item_id)[1])


@panel
def pay(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    return _coins(request, access.character_to_change(seat, character_id), "Pay", -1)


@panel
def receive(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    return _coins(request, access.character_to_change(seat, character_id), "Receive", 1)


def _coins(request: HttpRequest, character: Character, verb: str, sign: int) -> Panel:
    form = CoinsForm(form_data(request))
    return Panel(
        f"{verb} coins",
        verb,
        lambda act: gear.change_coins(
            act, character, sign * form.cleaned_data["amount"], form.cleaned_data["reason"]
        ),
        form,
        intro=f"{character} has {format_coins(character.purse.gold)}.",
        preview=lambda: gear.reckoning(character, sign * form.cleaned_data["amount"]),
    )


urlpatterns = [
    path("pool/characters/<int:character_id>/gear/", add_gear, name="pool_add_gear"),
    path("pool/characters/<int:character_id>/pay/", pay, name="pool_pay"),
    path("pool/characters/<int:character_id>/receive/", receive, name="pool_receive"),
    path("pool/items/<int:item_id>/edit/", edit_gear, name="pool_edit_gear"),
    path("pool/items/<int:item_id>/give/", give_gear, name="pool_give_gear"),
    path("pool/items/<int:item_id>/discard/", discard_gear, name="pool_discard_gear"),
]
