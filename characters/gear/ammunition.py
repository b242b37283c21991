"""Counting shots. `kind` is what a `Missile` names, such as "arrows". The caller says why in the log."""

from campaign.engine.context import ActionContext
from characters.gear import goods
from characters.models import Character, Item
from rules import tnt
from rules.tnt.gear import is_carried


def ammunition_at_hand(act: ActionContext, character: Character, kind: str) -> list[Item]:
    """The stacks within reach, in the order in which they are shot: the pack's last."""
    rows = Item.objects.filter(purse=character.purse_id, name__in=_names(act, kind), loot=False)
    near = [row for row in rows if is_carried(row.value, character.pack_dropped)]
    return sorted(near, key=lambda row: row.where == tnt.Where.PACK)


def spend_ammunition(act: ActionContext, character: Character, kind: str, shots: int = 1) -> int:
    """Returns the shots left within reach. A GM may overrule having too few."""
    stacks = ammunition_at_hand(act, character, kind)
    had = sum(stack.quantity for stack in stacks)
    if had < shots:
        act.forbid("no_ammunition", f"{character} has {had or 'no'} {kind} within reach.", of=character)
    owed = shots
    for stack in stacks:
        if taken := min(owed, stack.quantity):
            goods.take_item(stack, taken)
            owed -= taken
    return max(had - shots, 0)


def add_ammunition(act: ActionContext, character: Character, kind: str, shots: int) -> None:
    """Shots picked up again join the stack that is shot first, or start a worn one."""
    names = _names(act, kind)
    if shots <= 0 or not names:
        return
    stacks = ammunition_at_hand(act, character, kind)
    name = stacks[0].name if stacks else names[0]
    where = tnt.Where(stacks[0].where) if stacks else tnt.Where.WORN
    goods.add_item(Item.of(tnt.Item(name, where, shots), character.purse))


def _names(act: ActionContext, kind: str) -> list[str]:
    return [ware.name for ware in act.book.ownable if isinstance(ware, tnt.Ammunition) and ware.kind == kind]
