"""Items that a power has made or changed. Their `mark` is the `source` of the effect that keeps them so."""

from collections.abc import Iterable

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.gear.goods import ON_ITEMS
from characters.lines import tell
from characters.models import Character, Effect, Item, Purse
from rules.tnt import Where

CREATE, TRANSMUTE = "create", "transmute"
PARTS = (CREATE, TRANSMUTE)


def marks(items: Iterable[Item], parts: Iterable[str] = PARTS) -> set[int]:
    """Those of these items' marks that belong to such a power."""
    marked = [item for item in items if item.mark is not None]
    if not marked:
        return set()
    effects = Effect.objects.filter(
        campaign=marked[0].campaign_id, part__in=parts, source__in=[item.mark for item in marked]
    )
    return {effect.source for effect in effects if effect.source is not None}


def must_be_real(item: Item, so: str) -> None:
    """`so` finishes the sentence: "no shop will buy it"."""
    if marks([item]):
        raise Refusal(f"Only magic makes {item} what it is, so {so}.", "item")


def lasting(items: Iterable[Item]) -> list[Item]:
    """Without those that will vanish."""
    rows = list(items)
    made = marks(rows, [CREATE])
    return [item for item in rows if item.mark not in made]


def shots_among(stacks: Iterable[Item], shots: int) -> int:
    """How many of the next `shots` from these stacks are made by magic, and so cannot be recovered."""
    rows = list(stacks)
    made, found = marks(rows), 0
    for stack in rows:
        taken = min(shots, stack.quantity)
        shots -= taken
        found += taken if stack.mark in made else 0
    return found


def unmake(act: ActionContext, effect: Effect) -> None:
    """The effect has ended. What was created vanishes, and what was transmuted turns back if it is whole."""
    items = list(Item.objects.filter(campaign=act.campaign, mark=effect.source or 0))
    if effect.part == TRANSMUTE and sum(item.quantity for item in items) < effect.size:
        for item in items:
            item.mark, item.note = None, ""
            item.save()
        return
    upon = Effect.objects.filter(campaign=act.campaign, part__in=ON_ITEMS, source=effect.source)
    pockets = Effect.objects.filter(campaign=act.campaign, part="store", source__in=[i.pk for i in items])
    (upon | pockets).delete()
    for item in items:
        item.delete()
        back = _turn_back(effect, item) if effect.part == TRANSMUTE and item is items[0] else None
        fate = f"turns back into {back.value.counted}" if back else "vanishes"
        for owner in Character.objects.filter(purse=item.purse_id):
            tell(act, owner, "gear", f"{owner}'s {item.value.counted} {fate}.")
        _enter(act, item, back, fate)


def _enter(act: ActionContext, gone: Item, back: Item | None, fate: str) -> None:
    """A stash's ledger has every change to it. Its rows are those of `parties`, above this package."""
    for purse in Purse.objects.filter(pk=gone.purse_id, party__isnull=False):
        act.say("stash", f"{gone.value.counted} in the stash {fate}.")
        entry = {"who": "Magic", "reason": "The spell ends", "game_time": act.seat.now, "balance": purse.gold}
        purse.party.ledger.create(item=str(gone), quantity=-gone.quantity, **entry)
        if back:
            purse.party.ledger.create(item=str(back), quantity=back.quantity, **entry)


def _turn_back(effect: Effect, item: Item) -> Item:
    where = Where.STORED if item.where == Where.STORED else Where.PACK
    back = Item(purse_id=item.purse_id, where=where.value, **effect.was)
    # Not stacked with its like, which a full pack could refuse: that must not stop the clock.
    back.save()
    return back
