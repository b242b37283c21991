"""Buying and selling, and the GM's hand on the shop."""

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.gear import conjured, goods
from characters.gear.actions import make_room, must_reach, must_reach_item, told
from characters.models import Character, Item
from parties.shop.prices import Terms, terms
from rules import format_money, tnt

MAX_STOCK = 1_000_000


def buy(act: ActionContext, character: Character, item: tnt.Item, quoted: int | None = None) -> None:
    """Whatever is in the way of `item.where` is put away. `quoted` is the list price that the buyer saw."""
    with told(act, character, "shop") as done:
        now, ware = _trading(act, character), act.book.items[item.item]
        if ware in act.book.items.archived:
            act.forbid("not_sold", f"{ware.name} is no longer sold.")
        listed = now.price(tnt.Item(ware.name, quantity=tnt.lot_of(ware)))
        if quoted not in (None, listed):
            news = f"The price is now {format_money(listed)}. Buy again to accept it."
            raise Refusal(news, fill={"quoted": str(listed)})
        must_reach(act, character, item.where)
        _take_stock(act, now, ware.name, -(-item.quantity // tnt.lot_of(ware)))
        price = now.price(item)
        goods.pay(character.purse, price, character, "quantity")
        done.append(f"buys {item.counted} for {format_money(price)}")
        done += make_room(act, character, item, swap=True)
        goods.add_item(Item.of(item, character.purse))


def sell(act: ActionContext, character: Character, item: Item, quantity: int) -> None:
    with told(act, character, "shop") as done:
        now = _trading(act, character)
        must_reach_item(act, character, item)
        conjured.must_be_real(item, "no shop will buy it")
        sold = goods.take_item(item, quantity).value
        price = now.offer(sold)
        goods.earn(character.purse, price, "quantity")
        if not sold.loot and (listing := now.listing(sold.item)).stock is not None:
            listing.stock = min(listing.stock + quantity // tnt.lot_of(act.book.items[sold.item]), MAX_STOCK)
            listing.save()
        done.append(f"sells {sold.counted} for {format_money(price)}")


@gm_only
def open_shop(act: ActionContext, on: bool) -> None:
    shop = terms(act.seat).shop
    if shop.open != on:
        shop.open = on
        shop.save()
        act.say("shop", f"The shop {'opens' if on else 'closes'}.")


@gm_only
def set_prices(act: ActionContext, percent: int, reset: bool = False) -> None:
    """`reset` also takes away every ware's own price and limit."""
    now = terms(act.seat)
    if now.shop.percent != percent:
        now.shop.percent = percent
        now.shop.save()
        act.say("shop", f"The shop asks {percent}% of the usual prices.")
    if reset and now.listings:
        for listing in now.listings.values():
            listing.delete()
        act.say("shop", "The shop has plenty of everything, and no special prices.")


@gm_only
def set_stock(act: ActionContext, stock: int) -> None:
    """The same number of every ware."""
    now = terms(act.seat)
    for ware in act.book.items:
        listing = now.listing(ware.name)
        listing.stock = stock
        listing.save()
    act.say("shop", f"The shop has {stock:,} of each ware.")


@gm_only
def list_ware(act: ActionContext, name: str, /, **changed: int | None) -> None:
    """Set a ware's `price`, its `stock`, or both."""
    listing = terms(act.seat).listing(act.book.items[name].name)
    if all(getattr(listing, key) == value for key, value in changed.items()):
        return
    listing.price, listing.stock = changed.get("price", listing.price), changed.get("stock", listing.stock)
    listing.save()
    stock = "plenty" if listing.stock is None else f"{listing.stock:,}"
    price = "the usual price" if listing.price is None else format_money(listing.price)
    act.say("shop", f"{listing}: the shop has {stock}, at {price}.")


def _trading(act: ActionContext, character: Character) -> Terms:
    now = terms(act.seat)
    if not now.shop.open:
        act.forbid("shop_closed", "The shop is closed.")
    if character.dead:
        act.forbid("dead", f"{character} is dead, and cannot trade.", of=character)
    return now


def _take_stock(act: ActionContext, now: Terms, name: str, lots: int) -> None:
    listing = now.listing(name)
    if listing.stock is None:
        return
    if lots > listing.stock:
        why = f"The shop has only {listing.stock:,} left." if listing.stock else "That is sold out."
        act.forbid("sold_out", why, "quantity")
    listing.stock = max(listing.stock - lots, 0)
    listing.save()
