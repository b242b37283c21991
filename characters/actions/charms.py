"""The re-rolls that a character's lucky charms hold."""

from campaign.block import Act
from campaign.refusal import Refusal
from characters.actions import charges, goods
from characters.figures import Figure, figure
from characters.models import Character, Item
from rules.tnt.gear import is_carried
from rules.tnt.wares import magic_kind


def rerolls_left(figure: Figure) -> int:
    return sum((charm.power - charm.spent) * charm.quantity for charm in _charms(figure))


def spend_reroll(act: Act, character: Character) -> str:
    """Lasting charms go first. Returns the charm's name, for the caller to put in the log."""
    charms = _charms(figure(act.seat, character))
    if not charms:
        raise Refusal(f"{character} has no lucky charm with a re-roll left.")
    charm = charms[0]
    if magic_kind(charm.value, act.book) == "disposable_charm" and charm.spent + 1 == charm.power:
        goods.take_item(charm, 1)
    else:
        charges.spend(act, charm, 1)
    return str(charm)


def _charms(owner: Figure) -> list[Item]:
    """Those that are carried and not empty, in the order of use."""
    kinds = {item: magic_kind(item.value, owner.book) for item in owner.items if item.spent < item.power}
    charms = [
        item
        for item, kind in kinds.items()
        if kind in ("charm", "disposable_charm") and is_carried(item.value, owner.character.pack_dropped)
    ]
    return sorted(charms, key=lambda item: (kinds[item] != "charm", -item.spent))
