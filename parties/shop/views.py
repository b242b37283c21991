from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import SwitchForm, valid
from campaign.http import Panel, action, form_data, page, panel
from campaign.live.pages import live_page
from characters import access
from characters.access import item_to_change
from characters.gear.forms import SomeForm
from characters.loaded import LoadedCharacter, load_character
from characters.models import Standing
from parties.shop import actions
from parties.shop.forms import BuyForm, ListingForm, PricesForm
from parties.shop.prices import price_list, terms, tried_on
from rules import format_money, tnt
from rules.names import listed
from rules.tnt.equip import changes, obstacle_to


@page
def shop(request: HttpRequest, seat: Seat) -> HttpResponse:
    heroes = access.readable(seat).filter(mr=None).exclude(standing=Standing.RETIRED)
    mine = [each for each in heroes.order_by("dead", "npc", "pk") if access.controls(seat, each)]
    chosen = next((each for each in mine if str(each.pk) == request.GET.get("for")), next(iter(mine), None))
    search, now = request.GET.get("q", "")[:100], terms(seat)
    customer = load_character(seat, chosen) if chosen else None
    context = {
        "mine": mine,
        "customer": customer,
        "search": search,
        "shop": now.shop,
        "trading": now.shop.open or seat.is_gm,
        "shelves": SimpleLazyObject(lambda: list(price_list(now, customer, search).items())),
    }
    regions = {"#wares": {"parties", "characters", "campaign"}}
    return live_page(request, seat, "parties/shop/page.html", context, regions)


@panel
def buy(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    buyer, ware, now = access.character_to_change(seat, character_id), _ware(request, seat), terms(seat)
    quoted = now.price(tnt.Item(ware.name, quantity=tnt.lot_of(ware)))
    form = BuyForm(form_data(request), buyer, ware, quoted)
    return Panel(
        f"{ware.name} for {buyer}",
        "Buy",
        lambda act: actions.buy(act, buyer, form.item(), form.cleaned_data["quoted"]),
        form,
        ware.description,
        lambda: _outlook(load_character(seat, buyer), form.item(), now.price(form.item())),
    )


def _outlook(buyer: LoadedCharacter, item: tnt.Item, price: int) -> list[str]:
    left = buyer.hero.gold - price
    gap = format_money(abs(left))
    purse = f"leaving {gap}" if left >= 0 else f"{gap} more than {buyer.character} has"
    sentences = [f"{item.counted}: {format_money(price)}, {purse}."]
    if obstacle := obstacle_to(item, buyer.hero.items, buyer.book):
        if not obstacle.in_the_way:
            return [*sentences, f"It cannot be {item.where}: {obstacle.reason}."]
        sentences.append(f"Puts away {listed(other.counted for other in obstacle.in_the_way)}.")
    before, after = buyer.sheet, tried_on(buyer, item, price)
    changed = ", ".join(map(str, changes(before, after))) or "Roll, armour and DEX stay as they are"
    warnings = [warning for warning in after.warnings if warning not in before.warnings]
    return [*sentences, f"{changed}.", f"Load {before.load} → {after.load}.", *warnings]


@panel
def sell(request: HttpRequest, seat: Seat, item_id: int) -> Panel:
    seller, item = item_to_change(seat, item_id)
    form = SomeForm(form_data(request), item)
    share = f"Gear fetches {seat.book.house.selling_percent}% of the shop's price."

    def preview() -> list[str]:
        price = terms(seat).offer(replace(item.value, quantity=form.how_many))
        return [f"The shop pays {format_money(price)}."]

    intro = "Loot fetches its full worth." if item.loot else share
    if item.loot and not item.worth:
        intro = "The shop sees no worth in it, and pays nothing. Have it identified first, if in doubt."
    return Panel(
        f"Sell {item}",
        "Sell",
        lambda act: actions.sell(act, seller, item, form.how_many),
        form,
        intro,
        preview,
    )


@action
def open_shop(request: HttpRequest, act: ActionContext) -> None:
    actions.open_shop(act, **valid(SwitchForm(request.POST)))


@panel
def shop_prices(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = PricesForm(form_data(request), {"percent": terms(seat).shop.percent})

    def save(act: ActionContext) -> None:
        actions.set_prices(act, form.merged()["percent"], form.cleaned_data["reset"])
        if form.cleaned_data["stock"] is not None:
            actions.set_stock(act, form.cleaned_data["stock"])

    return Panel("Prices and stock", "Save", save, form)


@panel
def shop_listing(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    ware = _ware(request, seat)
    listing = terms(seat).listing(ware.name)
    form = ListingForm(form_data(request), {"price": listing.price, "stock": listing.stock})
    intro = f"The usual price is {format_money(ware.cost)}."
    return Panel(
        ware.name, "Save", lambda act: actions.list_ware(act, ware.name, **form.changes()), form, intro
    )


def _ware(request: HttpRequest, seat: Seat) -> tnt.Ware:
    return seat.book.items[(request.POST.get("ware") or request.GET.get("ware", ""))[:100]]


urlpatterns = [
    path("shop/", shop, name="shop"),
    path("shop/open/", open_shop, name="open_shop"),
    path("shop/prices/", shop_prices, name="shop_prices"),
    path("shop/listing/", shop_listing, name="shop_listing"),
    path("characters/<int:character_id>/buy/", buy, name="buy"),
    path("items/<int:item_id>/sell/", sell, name="sell"),
]
