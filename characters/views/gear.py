from dataclasses import replace

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.block import Act
from campaign.forms import valid
from campaign.http import Panel, action, panel, sent
from characters import access
from characters.actions import gear, gifts
from characters.belongings import item_to_change
from characters.figures import figure
from characters.forms.fields import count_in
from characters.forms.gear import GiveGoldForm, GiveItemForm, PackForm, PlaceForm, SomeForm, SplitForm
from characters.telling import listed
from rules import tnt
from rules.tnt.equipping import changes, obstacle_to, with_item


@action
def drop_pack(request: HttpRequest, act: Act, character_id: int) -> None:
    gear.drop_pack(act, access.character_to_change(act.seat, character_id), **valid(PackForm(request.POST)))


@action
def place_item(request: HttpRequest, act: Act, item_id: int) -> None:
    gear.place_item(act, *item_to_change(act.seat, item_id), **valid(PlaceForm(request.POST)))


@action
def unpack_kit(request: HttpRequest, act: Act, item_id: int) -> None:
    gear.unpack_kit(act, *item_to_change(act.seat, item_id))


@action
def use_item(request: HttpRequest, act: Act, item_id: int) -> None:
    gear.use_up(act, *item_to_change(act.seat, item_id))


@panel
def swap_item(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    character, item = item_to_change(seat, item_id)
    where = valid(PlaceForm(sent(request) or request.GET))["where"]
    owner, moved = figure(seat, character), gear.to_be_placed(seat.book, item, where)
    obstacle = obstacle_to(moved, owner.hero.items, seat.book)
    intro = ""
    if obstacle:
        intro = f"{item} cannot be {where}: {obstacle.reason}."
    if obstacle and obstacle.in_the_way:
        intro += f" Put away {listed(other.counted for other in obstacle.in_the_way)} to make room?"

    def preview() -> list[str]:
        rest = [replace(i, quantity=i.quantity - 1) if i.id == item.pk else i for i in owner.hero.items]
        after = with_item(replace(owner.hero, items=tuple(rest)), replace(moved, truths=()), seat.book)
        return [str(change) for change in changes(owner.sheet, tnt.work_out(after, seat.book))]

    return Panel(
        f"Swap for {item}",
        "Swap",
        lambda act: gear.place_item(act, character, item, where, swap=True),
        PlaceForm(sent(request), initial={"where": where}),
        intro,
        preview,
    )


@panel
def split_item(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    character, item = item_to_change(seat, item_id)
    form = SplitForm(sent(request), item)

    def move(act: Act) -> None:
        gear.place_item(act, character, item, form.cleaned_data["where"], form.how_many)

    return Panel(f"Move some of {item.value.counted}", "Move", move, form)


@panel
def cut_down(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    character, item = item_to_change(seat, item_id)
    intro = "It will cover only the head and body, for good: half the protection, weight and worth."
    return Panel(f"Cut down {item}", "Cut down", lambda act: gear.cut_down(act, character, item), intro=intro)


@panel
def discard_item(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    character, item = item_to_change(seat, item_id)
    form = SomeForm(sent(request), item)
    return Panel(
        f"Throw away {item}",
        "Throw away",
        lambda act: gear.throw_away(act, character, item, form.how_many),
        form,
    )


@panel
def give_item(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    giver, item = item_to_change(seat, item_id)
    form = GiveItemForm(sent(request), item)
    form.offer_takers(seat, giver)
    return Panel(
        f"Give {item}",
        "Give",
        lambda act: gifts.give_item(act, giver, item, form.how_many, form.taker()),
        form,
    )


@panel
def give_gold(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    giver = access.character_to_change(seat, character_id)
    form = GiveGoldForm(sent(request))
    count_in(seat.game, form)
    form.offer_takers(seat, giver)

    def give(act: Act) -> None:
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
]
