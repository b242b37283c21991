"""A dice-pool character's gear and coins."""

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters import access
from characters.gear import goods, handing
from characters.gear.reach import must_be_admitted
from characters.lines import because, public_name, tell
from characters.models import Character, Item
from characters.pool.loaded import gear_of, pool_book
from characters.sheet import edits
from rules import pool
from rules.names import listed
from rules.pool.coins import change_for, format_coins


def described(gear: pool.Gear) -> str:
    return f"{gear.name} ({gear.grade.label.lower()}{f', for {listed(gear.skills)}' if gear.skills else ''})"


def add_gear(act: ActionContext, character: Character, gear: pool.Gear, price: int = 0) -> None:
    access.must_control(act.seat, character)
    _must_afford(character, price, "price")
    columns = {"name": gear.name, "grade": int(gear.grade), "skills": list(gear.skills)}
    cost = f" for {format_coins(price)}" if price else ""
    if edits.needs_approval(act.seat, character):
        edits.ask(act, character, {"gear": columns, "gold": -price}, "", described(gear) + cost)
        return
    Item.objects.create(purse=character.purse, **columns)
    returned = _pay(character, price)
    verb = "buys" if price else "gains"
    tell(act, character, "gear", f"{character} {verb} {described(gear)}{cost}.{returned}")


def edit_gear(act: ActionContext, item: Item, gear: pool.Gear) -> None:
    character, was = _holder(act, item), gear_of(item, pool_book(act.seat))
    if edits.needs_approval(act.seat, character) and (
        gear.grade > was.grade or set(gear.skills) - set(was.skills)
    ):
        raise Refusal("The GM approves better gear. Ask them to change it, or add it as a new item.")
    if (gear.name, gear.grade, set(gear.skills)) != (was.name, was.grade, set(was.skills)):
        item.name, item.grade, item.skills = gear.name, int(gear.grade), list(gear.skills)
        item.save()
        tell(act, character, "edit", f"{character}'s {described(was)} is now {described(gear)}.")


def give_gear(act: ActionContext, item: Item, receiver: Character) -> None:
    giver = _holder(act, item)
    if not act.seat.is_gm:
        must_be_admitted(giver)
    if receiver.pk == giver.pk:
        raise Refusal(f"{giver} has it already.", "receiver")
    item.purse = receiver.purse
    item.save()
    tell(act, giver, "gear", f"{giver} gives {item.name} to {public_name(receiver)}.", also=[receiver])
    handing.note(act, giver.purse, receiver.purse, item, item.quantity)
    if giver.shown != "full":
        tell(act, receiver, "gear", f"{receiver} gets {item.name} from {public_name(giver)}.")


def discard_gear(act: ActionContext, item: Item) -> None:
    character = _holder(act, item)
    tell(act, character, "gear", f"{character} discards {item.name}.")
    item.delete()


def change_coins(act: ActionContext, character: Character, amount: int, reason: str = "") -> None:
    """Receive so many coppers, or pay them if the amount is negative."""
    access.must_control(act.seat, character)
    _must_afford(character, -amount, "amount")
    deed = f"{'receives' if amount > 0 else 'pays'} {format_coins(abs(amount))}"
    if edits.needs_approval(act.seat, character):
        edits.ask(act, character, {"gold": amount}, reason, deed)
        return
    returned = ""
    if amount > 0:
        goods.earn(character.purse, amount)
    else:
        returned = _pay(character, -amount)
    left = format_coins(character.purse.gold)
    tell(act, character, "edit", f"{character} {deed}{because(reason)}, and has {left}.{returned}")


def reckoning(character: Character, amount: int) -> list[str]:
    """What `change_coins` would do."""
    _must_afford(character, -amount, "amount")
    change = _change(character.purse.gold, -amount) if amount < 0 else ""
    return [f"That leaves {format_coins(character.purse.gold + amount)}.{change}"]


def _holder(act: ActionContext, item: Item) -> Character:
    character = access.everyone(act.seat).get(purse=item.purse_id)
    access.must_control(act.seat, character)
    return character


def _must_afford(character: Character, price: int, field: str) -> None:
    if price > character.purse.gold:
        raise Refusal(f"{character} has only {format_coins(character.purse.gold)}.", field)


def _pay(character: Character, price: int) -> str:
    change = _change(character.purse.gold, price)
    if price:
        goods.pay(character.purse, price, character)
    return change


def _change(purse: int, price: int) -> str:
    back = change_for(purse, price)
    return f" The change from {format_coins(price + back)} is {format_coins(back)}." if back else ""
