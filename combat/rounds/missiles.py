"""What is shot and thrown in a fight, and picking it up afterwards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.gear import conjured, goods
from characters.gear.ammunition import add_ammunition, ammunition_at_hand, spend_ammunition
from characters.lines import tell
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Item
from combat import access
from combat.models import Combatant, Fight
from combat.rounds.weapons import throwing_order
from rules import tnt
from rules.names import listed
from rules.tnt import combat as rules
from rules.tnt.equip import obstacle_to


def spend(act: ActionContext, row: Combatant, owner: LoadedCharacter, spent: rules.Spent) -> None:
    if kind := spent.ammunition:
        real = spent.count - conjured.shots_among(ammunition_at_hand(act, row.character, kind), spent.count)
        left = spend_ammunition(act, row.character, kind, spent.count)
        if real:
            row.spent = row.spent | {kind: row.spent.get(kind, 0) + real}
        text = f"{row} shoots {spent.count} of the {kind}, and has {left or 'none'} left."
        tell(act, row.character, "gear", text, folded=bool(left))
    else:
        _throw(row, owner, spent, act.campaign.narrated)
        tell(act, row.character, "gear", f"{row} throws {spent.count} × {spent.weapon}.")
    row.save()


@gm_only
def recover_ammunition(act: ActionContext, fight: Fight) -> None:
    """For the party, once it has won: a die for each shot or javelin. Other thrown weapons all come back."""
    for row in access.fighting(fight).filter(side=rules.Side.PARTY.value):
        for kind, shots in row.spent.items():
            add_ammunition(act, row.character, kind, _search(act, row, kind, shots))
        _pick_up(act, row)
        _clear(row)


def left_by(rows: Iterable[Combatant]) -> str:
    """What these have shot or thrown and not picked up, in words. Empty if nothing."""
    counts: Counter[str] = Counter()
    for row in rows:
        counts.update(_item(row, columns).value.label for columns in row.thrown)
        counts.update(row.spent)
    return listed(f"{count:,} × {what}" for what, count in counts.items()) if counts else ""


def tell_left_behind(act: ActionContext, row: Combatant) -> None:
    if things := left_by([row]):
        tell(act, row.character, "gear", f"{row} leaves behind {things}.")


@gm_only
def settle_left_behind(act: ActionContext, owners: Sequence[Character], give_back: bool = True) -> None:
    """Return all that these left in fights that are over, or else write it off."""
    for owner in owners:
        rows = list(access.left_behind(act.seat).filter(character=owner))
        if not rows:
            raise Refusal(f"{owner} has left nothing behind.", "characters")
        things = left_by(rows)
        for row in rows:
            if give_back:
                _give_back(act, row)
            _clear(row)
        tell(act, owner, "gear", f"{owner} {'gets back' if give_back else 'has lost for good'} {things}.")


def _give_back(act: ActionContext, row: Combatant) -> None:
    for kind, shots in row.spent.items():
        add_ammunition(act, row.character, kind, shots)
    for columns in row.thrown:
        _take_back(act, row, _item(row, columns))


def _clear(row: Combatant) -> None:
    row.spent, row.thrown = {}, []
    row.save()


def _item(row: Combatant, columns: Mapping[str, Any]) -> Item:
    return Item(purse_id=row.character.purse_id, quantity=1, **{"where": tnt.Where.WORN.value, **columns})


def _take_back(act: ActionContext, row: Combatant, item: Item) -> None:
    """One that is meant for a hand is sheathed if none is free."""
    held = item.where == tnt.Where.WIELDED
    if held and obstacle_to(item.value, load_character(act.seat, row.character).hero.items, act.book):
        item.where = tnt.Where.WORN.value
    goods.add_item(item)


def _throw(row: Combatant, owner: LoadedCharacter, spent: rules.Spent, wield_again: bool) -> None:
    owed = spent.count
    for stack in throwing_order(owner, spent.weapon):
        held = {"where": stack.where} if wield_again and stack.where == tnt.Where.WIELDED else {}
        for _ in range(min(owed, stack.quantity)):
            one, owed = goods.take_item(stack, 1), owed - 1
            columns = {**Item.columns_of(one.value), "truth": one.truth, "mark": one.mark}
            row.thrown = [*row.thrown, columns | held]


def _pick_up(act: ActionContext, row: Combatant) -> None:
    kinds: dict[str, list[Item]] = {}
    for columns in row.thrown:
        item = _item(row, columns)
        kinds.setdefault(item.value.label, []).append(item)
    whole = []
    for label, items in kinds.items():
        if isinstance(act.book.items.find(items[0].name), tnt.RangedWeapon):
            del items[_search(act, row, f"× {label}", len(items)) :]
        else:
            whole.append(f"{len(items)} × {label}")
        for item in items:
            _take_back(act, row, item)
    if whole:
        tell(act, row.character, "gear", f"{row} picks up {listed(whole)}.")


def _search(act: ActionContext, row: Combatant, what: str, shots: int) -> int:
    rolled = rules.recover_ammunition(shots, act.dice)
    text = f"{row} recovers {rolled.total} of {shots} {what}."
    tell(act, row.character, "gear", text, throws=rolled.throws, total=rolled.total)
    return rolled.total
