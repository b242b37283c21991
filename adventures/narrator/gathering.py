"""With no GM, what is found is picked up at once, as far as it can be carried."""

from collections.abc import Sequence

from adventures.adventuring import adventuring
from adventures.play import treasure
from adventures.play.delve import Delve
from campaign.engine.context import ActionContext
from characters.access import items_in
from characters.gear import goods
from characters.models import Character, Purse
from rules.money import share_of
from rules.names import listed


def gather(
    act: ActionContext, delve: Delve, bearers: Sequence[Character], lay: dict[int, int], gold: int
) -> None:
    """`lay` counts by id what was on the floor before, and `gold` likewise. That stays where it is."""
    game, floor = adventuring(act.seat).narrating, delve.room_to_change().purse
    if floor is None:
        return
    room = game.room_left(act.seat, bearers)
    for item in items_in([floor.pk]):
        bearer, weight = max(bearers, key=lambda each: room[each.pk]), game.weight_of(act.seat, item)
        count = item.quantity - lay.get(item.pk, 0)
        count = min(count, max(room[bearer.pk], 0) * item.quantity // weight) if weight else count
        if count > 0:
            room[bearer.pk] -= weight * count // item.quantity
            with act.waiving([{"rule": "pack_dropped", "of": None}]):
                treasure.take(act, delve, bearer, item.pk, count)
    _share(act, floor, floor.gold - gold, bearers, room)


def _share(
    act: ActionContext, floor: Purse, gold: int, bearers: Sequence[Character], room: dict[int, int]
) -> None:
    """Evenly in whole coins, and what one cannot carry falls to the rest."""
    unit, taken = adventuring(act.seat).narrating.money_to_a_weight, []
    for done, each in enumerate(sorted(bearers, key=lambda each: room[each.pk])):
        share = share_of(gold, len(bearers) - done, unit or 1)
        if (share := min(share, max(room[each.pk], 0) * unit) if unit else share) > 0:
            goods.pay(floor, share, "The floor")
            goods.earn(each.purse, share)
            taken.append(f"{each} takes {act.seat.game.format_money(share)}")
            gold -= share
    if taken:
        act.say("loot", f"{listed(taken)}.", *bearers, folded=not (bearers[1:] or gold))
