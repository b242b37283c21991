from dataclasses import replace

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import valid
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.access import item_to_change
from characters.fields import count_in
from characters.gear import actions, gifts
from characters.gear.forms import GiveGoldForm, GiveItemForm, PackForm, PlaceForm, SomeForm, SplitForm
from characters.gear.reach import STORAGE
from characters.loaded import load_character
from rules import tnt
from rules.names import listed
from rules.tnt.equip import changes, obstacle_to, with_item


@action
def drop_pack(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    character = access.character_to_change(act.seat, character_id)
    actions.drop_pack(act, character, **valid(PackForm(request.POST)))


@action
def place_item(request: HttpRequest, act: ActionContext, item_id: int) -> None:
    actions.place_item(act, *item_to_change(act.seat, item_id), **valid(PlaceForm(request.POST)))


@action
def unpack_kit(request: HttpRequest, act: ActionContext, item_id: int) -> None:
    actions.unpack_kit(act, *item_to_change(act.seat, item_id))


@action
def use_item(request: HttpRequest, act: ActionContext, item_id: int) -> None:
    actions.use_up(act, *item_to_change(act.seat, item_id))


@panel
def swap_item(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    character, item = item_to_change(seat, item_id)
    where = valid(PlaceForm(form_data(request) or request.GET))["where"]
    owner, moved = load_character(seat, character), actions.to_be_placed(seat.book, item, where)
    obstacle = obstacle_to(moved, owner.hero.items, seat.book)
    intro = f"{item} cannot be {where}: {obstacle.reason}." if obstacle else ""
    if obstacle and obstacle.in_the_way:
        intro += f" Put away {listed(other.counted for other in obstacle.in_the_way)} to make room?"

    def preview() -> list[str]:
        rest = [replace(i, quantity=i.quantity - 1) if i.id == item.pk else i for i in owner.hero.items]
        after = with_item(replace(owner.hero, items=tuple(rest)), replace(moved, truths=()), seat.book)
        return [str(change) for change in changes(owner.sheet, tnt.work_out(after, seat.book))]

    return Panel(
        f"Swap for {item}",
        "Swap",
        lambda act: actions.place_item(act, character, item, where, swap=True),
        PlaceForm(form_data(request), initial={"where": where}),
        intro,
        preview,
    )


@panel
def split_item(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    character, item = item_to_change(seat, item_id)
    form = SplitForm(form_data(request), item, seat.offers(STORAGE))

    def move(act: ActionContext) -> None:
        actions.place_item(act, character, item, form.cleaned_data["where"], form.how_many)

    return Panel(f"Move some of {item.value.counted}", "Move", move, form)


@panel
def cut_down(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    character, item = item_to_change(seat, item_id)
    intro = "It will cover only the head and body, for good: half the protection, weight and worth."
    return Panel(
        f"Cut down {item}", "Cut down", lambda act: actions.cut_down(act, character, item), intro=intro
    )


@panel
def discard_item(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    character, item = item_to_change(seat, item_id)
    form = SomeForm(form_data(request), item)
    title = f"Throw away {item}"
    return Panel(
        title, "Throw away", lambda act: actions.throw_away(act, character, item, form.how_many), form
    )


@panel
def give_item(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    giver, item = item_to_change(seat, item_id)
    form = GiveItemForm(form_data(request), item)
    form.offer_takers(seat, giver)
    title = f"Give {item}"
    return Panel(
        title, "Give", lambda act: gifts.give_item(act, giver, item, form.how_many, form.taker()), form
    )


@panel
def give_gold(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    giver = access.character_to_change(seat, character_id)
    form = GiveGoldForm(form_data(request))
    count_in(seat.game, form)
    form.offer_takers(seat, giver)

    def give(act: ActionContext) -> None:
        gifts.give_gold(act, giver, form.cleaned_data["amount"], form.taker())

    return Panel("Give gold", "Give", give, form, f"{giver} has {seat.game.format_money(giver.purse.gold)}.")


urlpatterns = [
    path("items/<int:item_id>/place/", place_item, name="place_item"),
    path("items/<int:item_id>/swap/", swap_item, name="swap_item"),
    path("items/<int:item_id>/split/", split_item, name="split_item"),
    path("items/<int:item_id>/unpack/", unpack_kit, name="unpack_kit"),
    path("items/<int:item_id>/use/", use_item, name="use_item"),
    path("items/<int:item_id>/cut-down/", cut_down, name="cut_down"),
    path("items/<int:item_id>/give/", give_item, name="give_item"),
    path("items/<int:item_id>/throw-away/", discard_item, name="discard_item"),
    path("characters/<int:character_id>/pack/", drop_pack, name="drop_pack"),
]
