"""What rings, charms and home stones have spent, and how the clock gives it back."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from campaign.access import Seat, seated
from campaign.clock import shift_rows
from campaign.engine.context import ActionContext
from campaign.log.lines import GMS
from characters.gear import goods
from characters.lines import readers
from characters.models import Character, Item
from rules.clock import DAY, HOUR, until_sunrise
from rules.tnt.wares import magic_kind

_RECHARGING = ("ring", "charm", "home_stone")


def next_sunrise(now: int) -> int:
    return now + until_sunrise(now)


def spend(act: ActionContext, item: Item, points: int) -> Item:
    """Spend from one of a stack. Returns the row that holds that one now."""
    kind = _kind(item, act)
    one = item if item.quantity == 1 else goods.take_item(item, 1)
    one.spent += points
    if kind in _RECHARGING and one.recharges is None:
        one.recharges = _first_return(kind, act.now)
    one.save()
    return one


def recharge(act: ActionContext, since: int) -> None:
    """An item that came from a file has no moment yet, and starts to recharge when time first passes."""
    names = [ware.name for ware in act.book.ownable if getattr(ware, "kind", "") in _RECHARGING]
    for item in _due(act.seat, names, act.now):
        kind = _kind(item, act)
        if kind not in _RECHARGING:
            continue
        due = _first_return(kind, since) if item.recharges is None else item.recharges
        hours = max((act.now - due) // HOUR + 1, 0)
        regained = min(hours, item.spent) if kind == "ring" or not hours else item.spent
        item.spent -= regained
        item.recharges = due + regained * HOUR if item.spent else None
        item.save()
        if regained:
            news = f"regains {regained} ESS" if kind == "ring" else "is ready again"
            for owner in Character.objects.filter(purse=item.purse_id, dismissed=False):
                to = GMS if item.truth else readers(owner)
                act.say("gear", f"{owner}'s {item} {news}.", owner, to=to, folded=True)


def shift(act: ActionContext, ids: Collection[int], seconds: int) -> None:
    purses = Character.objects.filter(pk__in=ids).values("purse")
    shift_rows(Item.objects.filter(purse__in=purses, recharges__isnull=False), seconds, "recharges")


@seated
def _due(seat: Seat, names: list[str], now: int) -> QuerySet[Item]:
    spent = Item.objects.filter(campaign=seat.campaign, spent__gt=0).filter(Q(name__in=names) | ~Q(truth=[]))
    return spent.filter(Q(recharges__lte=now) | Q(recharges=None))


def _kind(item: Item, act: ActionContext) -> str:
    return magic_kind(item.value.real, act.book)


def _first_return(kind: str, now: int) -> int:
    return next_sunrise(now) if kind == "charm" else now + (HOUR if kind == "ring" else DAY)
