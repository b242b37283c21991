"""What a character does with their own things."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.urls import reverse

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters import access
from characters.gear import goods
from characters.gear.reach import STORAGE, being_mended, must_handle
from characters.lines import tell
from characters.loaded import load_character
from characters.models import Character, Item
from characters.turns import must_be_idle
from rules import tnt
from rules.names import listed
from rules.plurals import is_plural
from rules.tnt import sets
from rules.tnt.equip import changes, obstacle_to, put_away

_MOVES = {
    tnt.Where.WIELDED: "wields {}",
    tnt.Where.WORN: "wears {}",
    tnt.Where.PACK: "puts {} in the pack",
    tnt.Where.STORED: "stores {}",
}


def drop_pack(act: ActionContext, character: Character, dropped: bool = True) -> None:
    """Drop the pack or pick it up. Asking for what is already so does nothing."""
    access.must_control(act.seat, character)
    before = load_character(act.seat, character).sheet.current("DEX").value
    if character.pack_dropped == dropped:
        return
    if not dropped:
        must_handle(act, character)
    character.pack_dropped = dropped
    character.save()
    after = load_character(act.seat, character).sheet.current("DEX").value
    change = f": DEX goes from {before} to {after}" if after != before else ""
    tell(act, character, "gear", f"{character} {'drops' if dropped else 'picks up'} the pack{change}.")


@contextmanager
def told(
    act: ActionContext, character: Character, kind: str = "gear", mends: bool = False
) -> Iterator[list[str]]:
    """Logs the deeds that are added to the list as one sentence, with what they did to the sheet.

    Deeds that touch nobody else's things may be done by a player who `mends` a declined character.
    """
    access.must_control(act.seat, character)
    if not act.seat.is_gm:
        must_be_idle(act, character)
    if not (mends and being_mended(character)):
        must_handle(act, character)
    before = load_character(act.seat, character).sheet
    deeds: list[str] = []
    yield deeds
    if deeds:
        changed = ", ".join(map(str, changes(before, load_character(act.seat, character).sheet)))
        tell(act, character, kind, f"{character} {listed(deeds)}.{f' {changed}.' if changed else ''}")


def must_reach(act: ActionContext, character: Character, where: str) -> None:
    if where == tnt.Where.STORED and not (act.seat.is_gm or act.seat.offers(STORAGE)):
        raise Refusal("What is stored stays at home, out of reach of this adventure.")
    if where == tnt.Where.PACK and character.pack_dropped:
        act.forbid(
            "pack_dropped", f"{character}'s pack is dropped and out of reach. Pick it up first.", of=character
        )


def must_reach_item(act: ActionContext, character: Character, item: Item) -> None:
    goods.must_be_in_the_world(item)
    must_reach(act, character, item.where)


def place_item(
    act: ActionContext,
    character: Character,
    item: Item,
    where: str,
    quantity: int | None = None,
    swap: bool = False,
) -> None:
    """Without a `quantity` the whole stack moves, except that one is wielded and one suit is worn."""
    with told(act, character, mends=True) as deeds:
        if item.where == where:
            return
        must_reach_item(act, character, item)
        must_reach(act, character, where)
        moved = to_be_placed(act.book, item, where, quantity)
        offer = f"{reverse('swap_item', args=[act.campaign.pk, item.pk])}?where={where}"
        deeds += make_room(act, character, moved, swap, offer if quantity is None else "")
        goods.move_item(item, moved.quantity, character.purse, moved.where.value)
        deeds.append(_MOVES[moved.where].format(moved.counted))


def to_be_placed(book: tnt.Book, item: Item, where: str, quantity: int | None = None) -> tnt.Item:
    suit = isinstance(tnt.ware_of(item.value, book), tnt.Armour)
    single = where == tnt.Where.WIELDED or (suit and where == tnt.Where.WORN)
    return replace(item.value, where=tnt.Where(where), quantity=quantity or (1 if single else item.quantity))


def make_room(
    act: ActionContext, character: Character, item: tnt.Item, swap: bool, offer: str = ""
) -> list[str]:
    """Put away what is in an item's way if `swap` allows it, or refuse and open the panel at `offer`."""
    owner = load_character(act.seat, character)
    obstacle = obstacle_to(item, owner.hero.items, act.book)
    if obstacle is None:
        return []
    refusal = f"{item.counted} cannot be {item.where}: {obstacle.reason}."
    if not obstacle.in_the_way:
        raise Refusal(refusal)
    names = listed(other.counted for other in obstacle.in_the_way)
    if not swap:
        raise Refusal(f"{refusal} Put away {names} first.", panel=offer)
    rows = {row.value.id: row for row in owner.items}
    for other in obstacle.in_the_way:
        where = put_away(other).where.value
        must_reach(act, character, where)
        goods.move_item(rows[other.id], other.quantity, character.purse, where)
    return [f"puts away {names}"]


def unpack_kit(act: ActionContext, character: Character, item: Item) -> None:
    with told(act, character, mends=True) as deeds:
        if not isinstance(tnt.ware_of(item.value, act.book), tnt.Kit):
            raise Refusal(f"{item} has nothing to unpack.")
        must_reach_item(act, character, item)
        deeds.append(open_kit(act, character, item))


def open_kit(act: ActionContext, character: Character, item: Item) -> str:
    """Returns the deed, for the caller to log."""
    kit = goods.take_item(item, 1).value
    contents = tnt.unpack(replace(kit, where=tnt.Where.PACK) if kit.where == "wielded" else kit, act.book)
    for each in contents:
        goods.add_item(Item.of(each, character.purse))
    return f"unpacks {kit.label} into its {len(contents)} items"


def cut_down(act: ActionContext, character: Character, item: Item) -> None:
    with told(act, character, mends=True) as deeds:
        if not isinstance(tnt.ware_of(item.value, act.book), tnt.Armour) or item.cut_down:
            raise Refusal("Only a full suit of armour can be cut down.")
        must_reach_item(act, character, item)
        suit = goods.take_item(item, 1)
        deeds.append(f"cuts down {suit}")
        suit.cut_down = True
        suit.truth = [_cut(real.value, act.book) for real in suit.realities]
        goods.add_item(suit)


def _cut(real: tnt.Item, book: tnt.Book) -> dict[str, Any]:
    return Item.columns_of(replace(real, cut_down=isinstance(tnt.ware_of(real, book), tnt.Armour)))


def use_up(act: ActionContext, character: Character, item: Item) -> None:
    with told(act, character, mends=True) as deeds:
        must_reach_item(act, character, item)
        if sets.is_set(item.value):
            item = open_set(character, item)
        used = goods.take_item(item, 1).value.label
        # "Arrows" is the name of one arrow too.
        one = f"one of the {used}" if is_plural(used) else f"one {used}"
        deeds.append(f"uses up {one} ({_at_hand(act, character, used) or 'none'} left)")


def _at_hand(act: ActionContext, character: Character, label: str) -> int:
    """In every stack and unopened set that can be reached."""
    away = {tnt.Where.STORED, *[tnt.Where.PACK] * character.pack_dropped}
    owned = load_character(act.seat, character).items
    pieces = (sets.opened(row.value) for row in owned if row.where not in away)
    return sum(each.quantity for each in pieces if each.label == label)


def open_set(character: Character, item: Item) -> Item:
    """Returns the row that holds the pieces."""
    whole = goods.take_item(item, 1)
    pieces = Item.of(sets.opened(whole.value), character.purse)
    pieces.truth = [Item.columns_of(sets.opened(real.value)) for real in whole.realities] * pieces.quantity
    return goods.add_item(pieces)


def throw_away(act: ActionContext, character: Character, item: Item, quantity: int) -> None:
    with told(act, character, mends=True) as deeds:
        must_reach_item(act, character, item)
        deeds.append(f"throws away {goods.take_item(item, quantity).value.counted}")
