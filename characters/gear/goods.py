"""Every way in which gold and items enter, leave or change purses. The caller says why in the log."""

from contextlib import AbstractContextManager, nullcontext
from itertools import groupby

from campaign.book import book_of
from campaign.engine.refusal import Refusal
from campaign.models import GameRow
from characters.harm.allowances import allowing
from characters.loaded import load_under
from characters.models import Character, Effect, Item, Purse
from rules import tnt
from rules.money import MAX_MONEY

MAX_QUANTITY = 1_000_000
MAX_ITEMS = 500
# The parts of effects that lie on a marked item, and go wherever it goes.
ON_ITEMS = ("enchant", "coating")
_NOT_LOOKS = ("id", "campaign_id", "quantity", "truth", "journey")


def earn(purse: Purse, amount: int, field: str = "amount") -> None:
    if purse.gold + _checked(amount, field) > MAX_MONEY:
        raise Refusal(f"A purse holds at most {purse.campaign.game.format_money(MAX_MONEY)}.", field)
    purse.gold += amount
    purse.save()


def pay(purse: Purse, amount: int, owner: object, field: str = "amount") -> None:
    if _checked(amount, field) > purse.gold:
        money = purse.campaign.game.format_money
        short = money(amount - purse.gold)
        raise Refusal(f"{owner} has {money(purse.gold)}, which is {short} too little.", field)
    purse.gold -= amount
    purse.save()


def add_item(item: Item) -> Item:
    """Store a new row, or add it to a stack of its like. Returns the row that holds it."""
    rows = [_stack(each) for each in _sorted_out(item)]
    return rows[-1]


def sort_out(item: Item) -> list[Item]:
    """Its rows, after giving a row of its own to each different thing in a stored stack."""
    if not _is_mixed(item):
        return [item]
    rows = _sorted_out(item)
    item.delete()
    for row in rows:
        row.save()
    return rows


def _is_mixed(item: Item) -> bool:
    """Release 0.1.0 stacked things by their looks alone."""
    return bool(item.truth) and item.truth != item.truth[:1] * item.quantity


def _stands_alone(item: Item) -> bool:
    """A dice-pool sheet lists, edits and gives its gear piece by piece."""
    return bool(item.grade) and item.where != tnt.Where.STORED


def _sorted_out(item: Item) -> list[Item]:
    if _stands_alone(item):
        return [Item(**_likeness(item)) for _ in range(item.quantity)]
    if not _is_mixed(item):
        return [item]
    kinds = [*item.truth, *[None] * (item.quantity - len(item.truth))]
    runs = [(real, len(list(run))) for real, run in groupby(kinds)]
    return [
        Item(**_likeness(item), quantity=count, truth=[real] * count if real else []) for real, count in runs
    ]


def _alike(one: Item, other: Item) -> bool:
    return one.truth[:1] == other.truth[:1] and _likeness(one) == _likeness(other) and not _is_mixed(one)


def _stack(item: Item) -> Item:
    owned = list(Item.objects.filter(purse=item.purse_id))
    loose = item.where != tnt.Where.WIELDED and not _stands_alone(item)
    stack = next((other for other in owned if loose and _alike(other, item) and not _in_pocket(other)), None)
    if stack:
        stack.quantity += item.quantity
        stack.truth = [*item.truth, *stack.truth]
    elif len(owned) >= MAX_ITEMS:
        raise Refusal(f"Nobody can own more than {MAX_ITEMS} different things.")
    row = stack or item
    if row.quantity > MAX_QUANTITY:
        raise Refusal(f"A stack holds at most {MAX_QUANTITY:,}.", "quantity")
    with _on_or_off(row):
        row.save()
    if row.mark is not None:
        _bring_enchantments(row)
    return row


def take_item(item: Item, quantity: int) -> Item:
    """Take some or all of a stack out of the game. Returns them as an unsaved row."""
    if not 0 < quantity <= item.quantity:
        raise Refusal(f"Choose from 1 to {item.quantity:,} of {item}.", "quantity")
    taken = Item(**_likeness(item), quantity=quantity, truth=item.truth[:quantity])
    if quantity == item.quantity:
        with _on_or_off(item):
            item.delete()
    else:
        item.quantity -= quantity
        item.truth = item.truth[quantity:]
        item.save()
    return taken


def move_item(item: Item, quantity: int, purse: Purse, where: str = tnt.Where.PACK.value) -> Item:
    """To another purse, or to another place in its own. Returns the row that holds them now."""
    moved = take_item(item, quantity)
    moved.purse, moved.where = purse, where
    return add_item(moved)


def marked(item: Item) -> Item:
    """One of a stack, in a row with a mark of its own for an effect to have as its `source`."""
    if item.mark is None:
        item = item if item.quantity == 1 else take_item(item, 1)
        item.save()
        item.mark = item.pk
        item.save()
    return item


def must_be_in_the_world(item: Item) -> None:
    if _in_pocket(item):
        raise Refusal(f"Magic holds {item} outside the world. Press Call back first.")


def _in_pocket(item: Item) -> bool:
    """Whether a power such as Store holds it."""
    if item.where != tnt.Where.STORED:
        return False
    return Effect.objects.filter(campaign=item.campaign_id, part="store", source=item.pk).exists()


def _on_or_off(item: Item) -> AbstractContextManager[None]:
    """Every way of putting on an amulet, or parting with one, comes through here."""
    if item.where == tnt.Where.WORN and (item.attribute or item.truth):
        for wearer in Character.objects.filter(purse=item.purse_id):
            return allowing(load_under(book_of(wearer.campaign), [wearer])[0])
    return nullcontext()


def _bring_enchantments(item: Item) -> None:
    """While it lies in a stash, they stay idle with whoever had it last."""
    for owner in Character.objects.filter(purse=item.purse_id):
        for effect in Effect.objects.filter(campaign=item.campaign_id, part__in=ON_ITEMS, source=item.mark):
            effect.character = owner
            effect.save()


def _likeness(item: GameRow) -> dict[str, object]:
    names = (field.attname for field in item._meta.concrete_fields)
    return {name: getattr(item, name) for name in names if name not in _NOT_LOOKS}


def _checked(amount: int, field: str) -> int:
    if amount < 0:
        raise Refusal("An amount of gold cannot be negative.", field)
    return amount
