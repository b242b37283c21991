"""Handing items and gold to another character."""

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import NOT_GMS
from characters import access
from characters.gear import goods, handing
from characters.gear.actions import must_reach, must_reach_item
from characters.gear.reach import must_handle
from characters.lines import public_name, readers
from characters.models import Character, Item, Shown
from rules import tnt


def give_item(act: ActionContext, giver: Character, item: Item, quantity: int, to: Character) -> None:
    _check(act, giver, to)
    must_reach_item(act, giver, item)
    given = goods.take_item(item, quantity)
    given.purse, given.where = to.purse, place_for(act, to, given)
    must_reach(act, to, given.where)
    _say(act, giver, to, given.value.counted)
    handing.note(act, giver.purse, to.purse, given, given.quantity)
    goods.add_item(given)


def give_gold(act: ActionContext, giver: Character, amount: int, to: Character) -> None:
    _check(act, giver, to)
    if not amount:
        raise Refusal(f"Give at least {act.seat.game.format_money(1)}.", "amount")
    goods.pay(giver.purse, amount, giver)
    goods.earn(to.purse, amount)
    _say(act, giver, to, act.seat.game.format_money(amount))
    handing.note(act, giver.purse, to.purse, None, amount)


def stowing_place(character: Character, ware: tnt.Ware | None) -> tnt.Where:
    """Where something new goes. With the pack dropped it goes on the belt, which a suit cannot."""
    on_belt = character.pack_dropped and not isinstance(ware, tnt.Armour)
    return tnt.Where.WORN if on_belt else tnt.Where.PACK


def place_for(act: ActionContext, owner: Character, item: Item) -> str:
    """`stowing_place`, for a row."""
    return stowing_place(owner, tnt.ware_of(item.value, act.book)).value


def _check(act: ActionContext, giver: Character, to: Character) -> None:
    access.must_control(act.seat, giver)
    must_handle(act, giver)
    if to.pk == giver.pk or to.is_creature:
        raise Refusal("Choose another character with a full sheet.", "to")


def _say(act: ActionContext, giver: Character, to: Character, what: str) -> None:
    """Players see a gift if they can read the sheet at either end of it."""
    act.say("gear", f"{giver} gives {what} to {to}.", giver, to, to=readers(giver, to))
    if (giver.shown == Shown.FULL) != (to.shown == Shown.FULL):
        name = public_name(giver)
        subject = name.capitalize() if giver.shown == Shown.HIDDEN else name
        act.say("gear", f"{subject} gives {what} to {public_name(to)}.", giver, to, to=NOT_GMS)
