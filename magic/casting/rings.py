"""The ESS that a character's worn rings hold."""

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.gear import charges, goods
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Item
from rules import tnt
from rules.tnt.gear import ring_ess, sort_gear
from rules.tnt.wares import magic_kind


def stored_ess(loaded: LoadedCharacter) -> int:
    return ring_ess((item.value for item in loaded.items), loaded.book)


def draw_ess(act: ActionContext, character: Character, points: int) -> None:
    """Drawn evenly, since each ring recharges by itself. The caller says why in the log."""
    owner = load_character(act.seat, character)
    if not 0 <= points <= stored_ess(owner):
        raise Refusal(f"{character}'s rings hold {stored_ess(owner)} ESS, and cannot pay {points}.")
    for row in dict(_worn(owner)):
        goods.sort_out(row)
    worn = [pair for pair in _worn(load_character(act.seat, character)) for _ in range(pair[1].quantity)]
    rings, drawn = [ring for _, ring in worn], [0] * len(worn)
    for _ in range(points):
        holding = [at for at, ring in enumerate(rings) if ring.spent + drawn[at] < ring.power]
        drawn[min(holding, key=lambda at: rings[at].spent + drawn[at])] += 1
    for (row, _), share in zip(worn, drawn, strict=True):
        if share:
            charges.spend(act, row, share)


def _worn(owner: LoadedCharacter) -> list[tuple[Item, tnt.Item]]:
    """Each with what it really is."""
    rows = {item.value.id: item for item in owner.items}
    fitting = sort_gear((item.value for item in owner.items), owner.book).rings
    return [
        (rows[ring.id], real)
        for ring in fitting
        for real in ring.realities
        if magic_kind(real, owner.book) == "ring"
    ]
