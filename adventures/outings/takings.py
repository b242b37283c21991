"""Gold and items coming home. Losses go first, for the whole party, so that nothing is handed on twice."""

from collections import Counter
from collections.abc import Sequence

from adventures.adventuring import adventuring
from adventures.models import Traveller
from adventures.outings.change import Change
from adventures.outings.lots import KNOWLEDGE, Lot, difference
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.gear import conjured, goods
from characters.lines import listed
from characters.models import Effect, Item
from rules.money import MAX_MONEY

_GAVE_UP = "since those who give up keep no gains"


def bring_gold(act: ActionContext, changes: Sequence[Change], gone: Sequence[Traveller]) -> None:
    """`gone` are those who are no longer in the campaign, and so can pay nothing."""
    money, paid = act.seat.game.format_money, 0
    unpaid = sum(max(each.start["gold"] - each.end["gold"], 0) for each in gone)
    for change in sorted(changes, key=lambda each: each.end["gold"] >= each.start["gold"]):
        who, by = change.character, change.end["gold"] - change.start["gold"]
        if by < 0:
            taken = min(-by, who.purse.gold)
            goods.pay(who.purse, taken, who)
            paid, unpaid = paid + taken, unpaid - by - taken
            if taken:
                change.say("gold", f"{who} has {money(taken)} less.")
            if taken < -by:
                change.not_applied(f"{who} parted with {money(-by - taken)} more, which was gone from home.")
            continue
        owed = min(by, unpaid)
        kept = min(by - owed if change.gains else min(by - owed, paid), MAX_MONEY - who.purse.gold)
        paid, unpaid = max(paid - kept, 0), unpaid - owed
        goods.earn(who.purse, kept)
        if kept:
            change.say("gold", f"{who} brings home {money(kept)}.")
        if owed:
            change.not_applied(f"{money(owed)} for {who}, which makes up for what a companion could not pay.")
        if rest := by - owed - kept:
            change.not_applied(
                f"{money(rest)} for {who}, {'whose purse is full' if change.gains else _GAVE_UP}."
            )


def bring_items(act: ActionContext, changes: Sequence[Change], gone: Sequence[Traveller]) -> None:
    ledger = _Ledger(act)
    for each in gone:
        for lot, count in difference(each.start, each.end).lost.items():
            ledger.enter(ledger.missing, lot, count)
    found = [(change, difference(change.start, change.end)) for change in changes]
    for change, its in found:
        ledger.take(change, its.lost)
        for old, new, count in its.altered:
            _alter(change, old, new, count)
    for change, its in found:
        ledger.give(change, its.gained)
    ledger.take_what_was_unpacked()


class _Ledger:
    """By kind: what the party parted with and could be `taken` at home, and what was `missing` there."""

    def __init__(self, act: ActionContext) -> None:
        self.act, self.game = act, adventuring(act.seat).returning
        self.taken, self.missing = Counter[str](), Counter[str]()
        self.unpacked: list[tuple[Change, Lot, int]] = []

    def enter(self, column: Counter[str], lot: Lot, count: int) -> list[tuple[Lot, int]]:
        """A kit may have been unpacked, so its contents are entered with it."""
        inside = [
            (Lot.of_row(it), it.quantity * count) for it in self.game.contents(self.act.seat, lot.row(1))
        ]
        for each, number in [(lot, count), *inside]:
            column[each.kind] += number
        return inside

    def take(self, change: Change, lost: Counter[Lot]) -> None:
        names = []
        for lot, count in lost.items():
            taken = sum(each.quantity for each in _take(change, lot, count))
            self.enter(self.taken, lot, taken)
            names += [lot.counted(taken)] if taken else []
            if short := count - taken:
                change.used_twice.add(
                    lot.row(1).realities[0].name if lot.columns.get("truth") else lot.columns["name"]
                )
                self.unpacked += [(change, *each) for each in self.enter(self.missing, lot, short)]
                change.not_applied(
                    f"{change.character} parted with {lot.counted(short)}, already gone from home."
                )
        if names:
            change.say("gear", f"{change.character} no longer has {listed(names)}.")

    def give(self, change: Change, gained: Counter[Lot]) -> None:
        who, names, twice, forfeit = change.character, [], [], []
        for lot, count in gained.items():
            doubled = min(count, self.missing[lot.kind])
            kept = count - doubled if change.gains else min(count - doubled, self.taken[lot.kind])
            self.missing[lot.kind] -= doubled
            self.taken[lot.kind] -= kept
            twice += [lot.counted(doubled)] if doubled else []
            forfeit += [lot.counted(count - doubled - kept)] if count > doubled + kept else []
            if kept and self._add(change, lot.row(kept, self.act.seat.now)):
                names.append(lot.counted(kept))
        if names:
            change.say("gear", f"{who} brings home {listed(names)}.")
        if twice:
            change.not_applied(f"{listed(twice)} for {who}, which came of something already gone from home.")
        if forfeit:
            change.not_applied(f"{listed(forfeit)} for {who}, {_GAVE_UP}.")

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
            used = min(count, self.missing[lot.kind])
            self.missing[lot.kind] -= used
            if taken := sum(each.quantity for each in _take(change, lot, used)):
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
