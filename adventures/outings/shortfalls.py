"""Setting what someone spent both on an outing and at home against their own gains from it."""

from collections import Counter
from dataclasses import dataclass, field

from adventures.adventuring import adventuring
from adventures.outings.change import Change
from adventures.outings.lots import Lot
from characters.gear import goods
from rules.names import listed


@dataclass
class Account:
    """One character's gains, before they come home, and the gold that they could not make good."""

    change: Change
    gold: int = 0
    finds: Counter[Lot] = field(default_factory=Counter)
    owed: int = 0

    def price(self, lot: Lot, count: int = 1) -> int:
        """By its looks, since the entry tells it. 0 if it has none."""
        seat = self.change.act.seat
        return adventuring(seat).returning.price(seat, lot.row(count))


def set_off(account: Account, missing: Counter[Lot]) -> None:
    """Against gold first, then finds. A thing with no price is set against a find that has none."""
    change, money = account.change, account.change.act.seat.game.format_money
    who, withheld = change.character, Counter[Lot]()
    total = account.owed + sum(account.price(lot, count) for lot, count in missing.items())
    unpriced = sum(count for lot, count in missing.items() if not account.price(lot, count))
    gold = min(total, account.gold)
    account.gold -= gold
    owed = _withhold(account, total - gold, unpriced, withheld)
    # A small debt does not cost a great find, if the purse at home can meet it.
    paid = owed if +account.finds and owed <= who.purse.gold else 0
    owed = _withhold_dearer(account, owed - paid, withheld)
    if not (total or withheld):
        return
    debts = [money(account.owed)] * bool(account.owed) + [it.counted(n) for it, n in missing.items()]
    worth = f", worth {money(total)} in all" * (total > account.owed)
    text = f"{who} cannot make good {listed(debts)}{worth}."
    if kept := [money(gold)] * bool(gold) + [lot.counted(count) for lot, count in (+withheld).items()]:
        text += f" That is set against what they gained, so they do not bring home {listed(kept)}."
    if paid:
        goods.pay(who.purse, paid, who)
        text += f" They pay {money(paid)} from their purse, and so keep their other finds."
    if owed:
        text += f" They have no {'other ' * bool(kept)}gains to set against it, so {money(owed)} is let go."
    change.say("outing", text)


def _withhold(account: Account, owed: int, unpriced: int, withheld: Counter[Lot]) -> int:
    """The dearest first, of those that are worth no more than is owed. It gives what is still owed."""
    for lot in sorted(account.finds, key=account.price, reverse=True):
        price = account.price(lot)
        count = min(account.finds[lot], owed // price if price else unpriced)
        owed, unpriced = owed - count * price, unpriced - count * (not price)
        if count:
            account.finds[lot] -= count
            withheld[lot] += count
    return owed


def _withhold_dearer(account: Account, owed: int, withheld: Counter[Lot]) -> int:
    """The cheapest find that covers it, or else all that have no price."""
    left = +account.finds
    if not (owed and left):
        return owed
    priced = sorted(filter(account.price, left), key=account.price)
    taken = Counter(priced[:1]) or left
    account.finds -= taken
    withheld += taken
    return 0
