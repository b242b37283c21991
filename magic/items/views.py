"""Home stones and enhancements."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.forms import offer, valid
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.access import item_to_change
from characters.gear.magic_items import enhancement_for
from characters.loaded import load_character
from characters.models import Character, Item
from characters.turns import must_be_free
from magic.items import enhancements, stones
from magic.items.forms import BUY, AnswerForm, DestinationForm, EnhanceForm, TravelForm
from parties.access import members, party_of
from parties.shop.prices import terms
from rules import format_money, tnt


@panel
def set_destination(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    owner, stone = item_to_change(seat, item_id)
    form = DestinationForm(form_data(request), initial={"destination": stone.destination})
    return Panel(
        f"Set {stone}", "Set it", lambda act: stones.set_destination(act, owner, stone, **valid(form)), form
    )


@panel
def use_stone(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    owner, stone = item_to_change(seat, item_id)
    party, form = members(seat, party_of(seat, owner)).exclude(pk=owner.pk), TravelForm(form_data(request))
    offer(form, "companions", access.choices(party))

    def go(act: ActionContext) -> None:
        must_be_free(act, owner, "A home stone takes a round, so declare it on the fight's board.")
        stones.travel(act, owner, stone, access.picked(party, form.cleaned_data["companions"]))

    room = f"It has room for {owner} and {2**stone.power - 1:,} more, who do nothing else that round."
    intro = "There is no telling what it will do." if stone.loot else room
    asking = "" if seat.is_gm else " Other players are asked first."
    return Panel(f"Travel to {stone.destination or 'nowhere'}", "Travel", go, form, intro + asking)


@action
def answer_stone(request: HttpRequest, act: ActionContext, item_id: int, character_id: int) -> None:
    companion = access.character_to_change(act.seat, character_id)
    stone = one(Item.objects.filter(campaign=act.campaign), pk=item_id)
    owner = one(access.readable(act.seat), purse=stone.purse_id)
    stones.answer(act, owner, stone, companion, **valid(AnswerForm(request.POST)))


@action
def put_stone_away(request: HttpRequest, act: ActionContext, item_id: int) -> None:
    stones.call_off(act, *item_to_change(act.seat, item_id))


@panel
def enhance_item(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    """Opened from the thing to enhance, or from a loose enhancement."""
    owner, item = item_to_change(seat, item_id)
    with untracked_reads():
        owned = load_character(seat, owner).items
        fits = {each: enhancement_for(tnt.ware_of(each.value, seat.book)) for each in owned}
    name = fits[item] or item.name
    targets = [item] if fits[item] else [each for each in fits if fits[each] == name]
    if not targets:
        raise Refusal(f"{owner} owns nothing that {item} fits.")
    loose = [each for each in fits if each.name == name and not each.loot] if fits[item] else [item]
    for_sale = bool(fits[item]) and seat.offers("buy")
    sources = [(each.pk, str(each)) for each in loose] + [(BUY, "One from the shop")] * for_sale
    if not sources:
        raise Refusal(f"{owner} has no {name}, and there is no shop here.")
    items = [(i.pk, str(i)) for i in targets]
    form = EnhanceForm(form_data(request), item.plus + 1, item=items, source=sources)

    def enhance(act: ActionContext) -> None:
        given, target = form.cleaned_data, _owned(owner, form.cleaned_data["item"])
        if given["source"] == BUY:
            enhancements.buy_enhancement(act, owner, target, given["power"] or 1)
        else:
            enhancements.enhance(act, owner, target, _owned(owner, given["source"]))

    def preview() -> list[str]:
        if form.cleaned_data["source"] != BUY:
            return ["The enhancement is used up."]
        price = terms(seat).price(tnt.Item(name, power=form.cleaned_data["power"] or 1))
        return [f"It costs {format_money(price)}, and {owner} has {format_money(owner.purse.gold)}."]

    return Panel(name, "Enhance", enhance, form, "Only an item's highest enhancement counts.", preview)


def _owned(owner: Character, item_id: int) -> Item:
    return one(Item.objects.filter(purse=owner.purse_id), pk=item_id)


urlpatterns = [
    path("items/<int:item_id>/destination/", set_destination, name="set_destination"),
    path("items/<int:item_id>/travel/", use_stone, name="use_stone"),
    path("items/<int:item_id>/travel/<int:character_id>/", answer_stone, name="answer_stone"),
    path("items/<int:item_id>/stay/", put_stone_away, name="put_stone_away"),
    path("items/<int:item_id>/enhance/", enhance_item, name="enhance_item"),
]
