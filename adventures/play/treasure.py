"""Treasure lies where it fell until someone carries it."""

from collections.abc import Sequence

from adventures.adventuring import adventuring
from adventures.models import Room
from adventures.play.delve import Delve, must_be_under_way, under_way
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.gear import goods, handing
from characters.gear.actions import must_reach
from characters.gear.reach import must_handle
from characters.lines import because
from characters.models import Character, Item, Purse
from characters.turns import must_be_free
from parties.access import must_act_for, must_belong
from parties.models import Party
from parties.stash.actions import counted, empty_into
from rules.names import listed

MOST_REMEMBERED = 50


def drop_on_floor(
    act: ActionContext, party: Party, gold: int, items: Sequence[Item], reason: str = ""
) -> None:
    drop_in(act, party, must_be_under_way(act.seat, party).room_to_change(), gold, items, reason)


@gm_only
def drop_in(
    act: ActionContext, party: Party, room: Room, gold: int, items: Sequence[Item], reason: str = ""
) -> None:
    """A party that has moved on since has to come back for it."""
    floor, found = _floor(room), _in_words(act, gold, items)
    goods.earn(floor, gold, "gold")
    for item in items:
        item.purse, item.where = floor, "stored"
        goods.add_item(item)
    act.event.topics.append("adventures")
    delve = under_way(act.seat, party)
    if delve and (delve.marker.run_id, delve.marker.place) == (room.run_id, room.place):
        act.say("loot", f"{party} finds {found}{because(reason)}.")
    else:
        act.say("loot", f"Left lying where {party.in_a_sentence} won it: {found}.")


def bring_home(act: ActionContext, delve: Delve) -> None:
    """Where an adventure ends, what lies at the party's feet goes to its purse and stash."""
    room = delve.room_to_change()
    if room.purse is None:
        return
    gold, items = room.purse.gold, list(Item.objects.filter(purse=room.purse))
    if gold or items:
        found = _in_words(act, gold, items)
        empty_into(act, room.purse, delve.party, "Loot", delve.adventure.title)
        act.say("loot", f"{delve.party} brings home {found}, for the purse and stash.")
        remember(room, f"{delve.party} took {found}.")


def take(
    act: ActionContext, delve: Delve, character: Character, item_id: int | None = None, most: int = 0
) -> None:
    """One stack, or up to `most` of it; or, with no `item_id`, all the gold."""
    _must_stoop(act, delve, character)
    room = delve.room_to_change()
    items = list(Item.objects.filter(purse=room.purse_id, pk=item_id)) if item_id and room.purse else []
    gold = room.purse.gold if room.purse and not item_id else 0
    if not (room.purse and (gold or items)):
        raise Refusal("That is no longer there. Someone got to it first.")
    counts = [(item, min(most or item.quantity, item.quantity)) for item in items]
    with adventuring(act.seat).carrying(act, character) as deeds:
        taken = [_in_words(act, gold, ())] if gold else []
        goods.pay(room.purse, gold, room)
        goods.earn(character.purse, gold)
        for item, quantity in counts:
            taken.append(counted(goods.move_item(item, quantity, character.purse), quantity))
        deeds.append(f"picks up {listed(taken)}")
    for what, count in [(None, gold), *counts]:
        handing.note(act, room.purse, character.purse, what, count)
    remember(room, f"{character} took {listed(taken)}.")


def share_gold(act: ActionContext, delve: Delve) -> None:
    """Among the characters who can carry it. The first few get what does not divide."""
    must_belong(act.seat, delve.party)
    room, seat = delve.room_to_change(), act.seat
    among = [each for each in delve.members if not (each.is_creature or seat.game.plight(seat, each))]
    if not (room.purse and room.purse.gold):
        raise Refusal("That is no longer there. Someone got to it first.")
    if not among:
        raise Refusal("Nobody is fit to carry it.")
    gold = room.purse.gold
    share, left = divmod(gold, len(among))
    for turn, character in enumerate(among):
        if not seat.is_gm:
            must_be_free(act, character, "The treasure can wait.")
        goods.pay(room.purse, share + (turn < left), room)
        goods.earn(character.purse, share + (turn < left))
    money = seat.game.format_money
    each = f", {'about ' * bool(left)}{money(share)} each" * (len(among) > 1)
    act.say("loot", f"{listed(among)} {'share' if among[1:] else 'picks up'} {money(gold)}{each}.", *among)
    for turn, character in enumerate(among):
        handing.note(act, room.purse, character.purse, None, share + (turn < left))
    remember(room, f"{listed(among)} took {money(gold)}.")


def put_down(
    act: ActionContext, delve: Delve, character: Character, gold: int, item: Item | None, quantity: int
) -> None:
    _must_stoop(act, delve, character)
    if not (gold or item):
        raise Refusal("Choose an item, some gold, or both.", "item")
    room = delve.room_to_change()
    floor, left = _floor(room), [_in_words(act, gold, ())] if gold else []
    with adventuring(act.seat).carrying(act, character) as deeds:
        goods.pay(character.purse, gold, character, "gold")
        goods.earn(floor, gold, "gold")
        if item:
            if item.purse_id != character.purse_id or item.where == "stored":
                raise Refusal(f"{character} is not carrying that.", "item")
            left.append(counted(goods.move_item(item, quantity, floor, "stored"), quantity))
        deeds.append(f"puts down {listed(left)}")
    handing.note(act, character.purse, floor, None, gold)
    handing.note(act, character.purse, floor, item, quantity if item else 0)
    remember(room, f"{character} left {listed(left)}.")


def remember(room: Room, sentence: str) -> None:
    room.history = [*room.history, sentence][-MOST_REMEMBERED:]
    room.save()


def _must_stoop(act: ActionContext, delve: Delve, character: Character) -> None:
    must_act_for(act.seat, delve.party, character)
    must_handle(act, character)
    if not act.seat.is_gm:
        must_be_free(act, character, "The treasure can wait.")
    must_reach(act, character, "pack")


def _floor(room: Room) -> Purse:
    room.purse = room.purse or Purse.objects.create()
    room.save()
    return room.purse


def _in_words(act: ActionContext, gold: int, items: Sequence[Item]) -> str:
    return listed(
        [act.seat.game.format_money(gold)] * bool(gold) + [counted(it, it.quantity) for it in items]
    )
