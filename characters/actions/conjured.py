"""Items that a power has made or changed. Their `mark` is the `source` of the effect that keeps them so."""

from collections.abc import Iterable

from campaign.block import Act
from campaign.refusal import Refusal
from characters.models import Character, Effect, Item
from characters.telling import tell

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


def unmake(act: Act, effect: Effect) -> None:
    """The effect has ended."""
    for item in Item.objects.filter(campaign=act.campaign, mark=effect.source or 0):
        for owner in Character.objects.filter(purse=item.purse_id):
            tell(act, owner, "gear", f"{owner} no longer has {item.value.counted}, which vanishes.")
        item.delete()
