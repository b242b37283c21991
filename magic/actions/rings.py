"""The ESS that a character's worn rings hold."""

from campaign.block import Act
from campaign.refusal import Refusal
from characters.actions import charges
from characters.figures import Figure, figure
from characters.models import Character, Item
from rules.tnt.gear import sort_gear


def stored_ess(figure: Figure) -> int:
    return sum((ring.power - ring.spent) * ring.quantity for ring in _worn(figure))


def draw_ess(act: Act, character: Character, points: int) -> None:
    """Drawn evenly, since each ring recharges by itself. The caller says why in the log."""
    owner = figure(act.seat, character)
    if not 0 <= points <= stored_ess(owner):
        raise Refusal(f"{character}'s rings hold {stored_ess(owner)} ESS, and cannot pay {points}.")
    rings = [ring for ring in _worn(owner) for _ in range(ring.quantity)]
    drawn = [0] * len(rings)
    for _ in range(points):
        holding = [at for at, ring in enumerate(rings) if ring.spent + drawn[at] < ring.power]
        drawn[min(holding, key=lambda at: rings[at].spent + drawn[at])] += 1
    for ring, share in zip(rings, drawn, strict=True):
        if share:
            charges.spend(act, ring, share)


def _worn(owner: Figure) -> list[Item]:
    fitting = {ring.id for ring in sort_gear((item.value for item in owner.items), owner.book).rings}
    return [item for item in owner.items if item.pk in fitting]
