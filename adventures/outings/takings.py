"""Gold and items coming home. Losses go first, for the whole party, so that nothing is handed on twice."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from adventures.adventuring import adventuring
from adventures.models import Traveller
from adventures.outings.change import Change
from adventures.outings.lots import KNOWLEDGE, Lot, difference
from adventures.outings.shortfalls import Account, set_off
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.gear import conjured, goods
from characters.gear.handing import GOLD
from characters.models import Effect, Item
from rules.money import MAX_MONEY
from rules.names import listed

_GAVE_UP = "since the outing was cut short"


def bring_home(act: ActionContext, changes: Sequence[Change], gone: Sequence[Traveller]) -> None:
    """`gone` are those who are no longer in the campaign, and so can pay nothing."""
    accounts, ledger = [Account(change) for change in changes], _Ledger(act)
    _reckon_gold(act, accounts, gone)
    for each in gone:
        for lot, count in difference(each.start, each.end).lost.items():
            ledger.miss(each.copy_id, lot, count)
    found = [(account, difference(account.change.start, account.change.end)) for account in accounts]
    for account, its in found:
        ledger.take(account.change, its.lost)
        for old, new, count in its.altered:
            _alter(account.change, old, new, count)
    for account, its in found:
        account.finds = ledger.allow(account.change, its.gained)
    ledger.take_what_was_unpacked()
    for account in accounts:
        set_off(account, ledger.debts(account.change))
        _earn(account)
        ledger.give(account.change, +account.finds)


def _gifts(change: Change, names: Collection[str]) -> list[tuple[int, int]]:
    """Each giver, and how much."""
    return [(giver, count) for giver, name, count in change.traveller.end.get("gifts", ()) if name in names]


def _reckon_gold(act: ActionContext, accounts: Sequence[Account], gone: Sequence[Traveller]) -> None:
    """A friend goes without only what they were given by one who could not pay it."""
    money, paid = act.seat.game.format_money, Counter[int]()
    unpaid = Counter({each.copy_id: max(each.start["gold"] - each.end["gold"], 0) for each in gone})
    for account in accounts:
        change, who = account.change, account.change.character
        by, copy = change.end["gold"] - change.start["gold"], change.traveller.copy_id
        account.gold, paid[copy] = max(by, 0), min(max(-by, 0), who.purse.gold)
        unpaid[copy] = max(-by, 0) - paid[copy]
        goods.pay(who.purse, paid[copy], who)
        if paid[copy]:
            change.say("gold", f"{who} has {money(paid[copy])} less.")
        if unpaid[copy]:
            change.say(
                "outing", f"{who} spent {money(-by)} on the outing, but had only {money(paid[copy])} at home."
            )
    for account in accounts:
        _reckon_gifts(account, paid, unpaid)
    for account in accounts:
        account.owed = unpaid[account.change.traveller.copy_id]


def _reckon_gifts(account: Account, paid: Counter[int], unpaid: Counter[int]) -> None:
    change, money, void, good = account.change, account.change.act.seat.game.format_money, 0, 0
    for giver, given in _gifts(change, [GOLD]):
        short = min(given, unpaid[giver], account.gold - void)
        met = min(given - short, paid[giver])
        unpaid[giver] -= short
        paid[giver] -= met
        void, good = void + short, good + met
    account.gold -= void
    if void:
        change.not_applied(f"{money(void)} for {change.character}, a gift whose giver had spent it at home.")
    if not change.gains and account.gold > good:
        change.not_applied(f"{money(account.gold - good)} for {change.character}, {_GAVE_UP}.")
        account.gold = good


def _earn(account: Account) -> None:
    change, money, who = account.change, account.change.act.seat.game.format_money, account.change.character
    if kept := min(account.gold, MAX_MONEY - who.purse.gold):
        goods.earn(who.purse, kept)
        change.say("gold", f"{who} brings home {money(kept)}.")
    if rest := account.gold - kept:
        change.not_applied(f"{money(rest)} for {who}, whose purse is full.")


class _Ledger:
    """By kind: what the party parted with and could be `taken` at home, and what was `missing` there.

    What is missing goes by the id of its owner's copy too.
    """

    def __init__(self, act: ActionContext) -> None:
        self.act, self.game = act, adventuring(act.seat).returning
        self.taken, self.missing = Counter[str](), defaultdict[int, Counter[str]](Counter)
        self.lots: dict[str, Lot] = {}
        self.unpacked: list[tuple[Change, Lot, int]] = []

    def enter(self, column: Counter[str], lot: Lot, count: int) -> list[tuple[Lot, int]]:
        """A kit may have been unpacked, so its contents are entered with it."""
        inside = [
            (Lot.of_row(it), it.quantity * count) for it in self.game.contents(self.act.seat, lot.row(1))
        ]
        for each, number in [(lot, count), *inside]:
            column[each.kind] += number
            self.lots.setdefault(each.kind, each)
        return inside

    def miss(self, copy_id: int, lot: Lot, count: int) -> list[tuple[Lot, int]]:
        return self.enter(self.missing[copy_id], lot, count)

    def debts(self, change: Change) -> Counter[Lot]:
        """A kit is owed as its contents."""
        short = {self.lots[kind]: count for kind, count in (+self.missing[change.traveller.copy_id]).items()}
        return Counter({it: n for it, n in short.items() if not self.game.contents(self.act.seat, it.row(1))})

    def take(self, change: Change, lost: Counter[Lot]) -> None:
        who, names = change.character, []
        for lot, count in lost.items():
            taken = sum(each.quantity for each in _take(change, lot, count))
            self.enter(self.taken, lot, taken)
            names += [lot.counted(taken)] if taken else []
            if short := count - taken:
                change.used_twice.add(
                    lot.row(1).realities[0].name if lot.columns.get("truth") else lot.columns["name"]
                )
                self.unpacked += [(change, *each) for each in self.miss(change.traveller.copy_id, lot, short)]
                change.not_applied(f"the loss of {lot.counted(short)}, which {who} no longer had at home.")
        if names:
            change.say("gear", f"{who} no longer has {listed(names)}.")

    def allow(self, change: Change, gained: Counter[Lot]) -> Counter[Lot]:
        """Without what came of something missing, whether their own or a gift, or is forfeit."""
        who, allowed, twice, forfeit = change.character, Counter[Lot](), [], []
        for lot, count in gained.items():
            doubled, names = 0, {lot.columns["name"], self.lots.get(lot.kind, lot).columns["name"]}
            for owner, most in [(change.traveller.copy_id, count), *_gifts(change, names)]:
                if part := max(min(most, count - doubled, self.missing[owner][lot.kind]), 0):
                    self.miss(owner, lot, -part)
                    doubled += part
            allowed[lot] = count - doubled if change.gains else min(count - doubled, self.taken[lot.kind])
            self.taken[lot.kind] -= allowed[lot]
            twice += [lot.counted(doubled)] if doubled else []
            forfeit += [lot.counted(rest)] if (rest := count - doubled - allowed[lot]) else []
        if twice:
            change.not_applied(f"{listed(twice)} for {who}, which came of something already gone from home.")
        if forfeit:
            change.not_applied(f"{listed(forfeit)} for {who}, {_GAVE_UP}.")
        return +allowed

    def give(self, change: Change, finds: Counter[Lot]) -> None:
        now = self.act.seat.now
        if names := [
            it.counted(count) for it, count in finds.items() if self._add(change, it.row(count, now))
        ]:
            change.say("gear", f"{change.character} brings home {listed(names)}.")

    def _add(self, change: Change, item: Item) -> bool:
        item.purse, item.where = change.character.purse, self.game.stow(self.act, change.character, item)
        try:
            goods.add_item(item)
        except Refusal as refusal:
            change.not_applied(f"{item.value.counted} for {change.character}. {refusal}")
            return False
        return True

    def take_what_was_unpacked(self) -> None:
        """Of a kit that was unpacked at home too, whatever was used up on the outing."""
        for change, lot, count in self.unpacked:
            missing = self.missing[change.traveller.copy_id]
            if taken := sum(it.quantity for it in _take(change, lot, max(min(count, missing[lot.kind]), 0))):
                missing[lot.kind] -= taken
                change.say("gear", f"{change.character} no longer has {lot.counted(taken)}.")


def _of_its_kind(change: Change, lot: Lot) -> list[Item]:
    """The likest first. Whatever magic has made, or holds outside the world, is not there to take."""
    stacks = Item.objects.filter(purse=change.character.purse_id)
    owned = [row for stack in stacks for row in goods.sort_out(stack)]
    unreal = conjured.marks(owned)
    held = set(
        Effect.objects.filter(character=change.character, part="store").values_list("source", flat=True)
    )
    found = [
        it for it in owned if Lot.of_row(it).kind == lot.kind and it.mark not in unreal and it.pk not in held
    ]
    return sorted(
        found,
        key=lambda it: (Lot.of_row(it) != lot, it.where != lot.columns.get("where"), it.mark is not None),
    )


def _take(change: Change, lot: Lot, count: int) -> list[Item]:
    taken = []
    for item in _of_its_kind(change, lot):
        if some := min(count, item.quantity):
            count -= some
            taken.append(goods.take_item(item, some))
    return taken


def _alter(change: Change, old: Lot, new: Lot, count: int) -> None:
    was, now = old.row(1), new.row(1, change.act.seat.now)
    for item in _of_its_kind(change, old):
        some, wanted = min(count, item.quantity), _altered(item, was, now, change.gains)
        count -= some
        if not (some and wanted):
            continue
        row = item if some == item.quantity else goods.take_item(item, some)
        label = row.value.counted
        for name, value in wanted.items():
            setattr(row, name, now.truth * some if name == "truth" else value)
        row.save()
        if row.value.counted != label:
            change.say("gear", f"{change.character}'s {label} comes home as {row.value.counted}.")
        elif row.spent and "spent" in wanted:
            change.say("gear", f"{change.character}'s {label} has been used.")


def _altered(item: Item, was: Item, now: Item, gains: bool) -> dict[str, object]:
    """Only what changed on the outing. A charge that was used in both places is used once."""
    groups = [KNOWLEDGE, ("cut_down",), ("destination",)]
    wanted = {
        name: getattr(now, name)
        for group in groups
        if any(getattr(was, name) != getattr(now, name) for name in group)
        for name in group
    }
    spent = now.spent if item.spent == was.spent and gains else max(item.spent, now.spent)
    if was.spent != now.spent and spent != item.spent:
        wanted |= {"spent": spent, "recharges": now.recharges}
    return {name: value for name, value in wanted.items() if getattr(item, name) != value}
