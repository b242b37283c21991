"""The re-rolls that a character's lucky charms hold."""

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.gear import charges, goods
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Item
from rules import tnt
from rules.tnt.wares import magic_kind


def rerolls_left(loaded: LoadedCharacter) -> int:
    return sum((charm.power - charm.spent) * charm.quantity for _, charm in _charms(loaded))


def spend_reroll(act: ActionContext, character: Character) -> str:
    """Lasting charms go first. Returns the name that it seems to have, for the caller to put in the log."""
    for row in dict(_charms(load_character(act.seat, character))):
        goods.sort_out(row)
    charms = _charms(load_character(act.seat, character))
    if not charms:
        raise Refusal(f"{character} has no lucky charm with a re-roll left.")
    row, charm = charms[0]
    if magic_kind(charm, act.book) == "disposable_charm" and charm.spent + 1 == charm.power:
        goods.take_item(row, 1)
    else:
        charges.spend(act, row, 1)
    return str(row)


def _charms(owner: LoadedCharacter) -> list[tuple[Item, tnt.Item]]:
    """Those that are carried and not empty, each with what it really is, in the order of use."""
    charms = [
        (row, real)
        for row, value in owner.carried
        for real in value.realities
        if real.spent < real.power and magic_kind(real, owner.book) in ("charm", "disposable_charm")
    ]
    return sorted(charms, key=lambda pair: (magic_kind(pair[1], owner.book) != "charm", -pair[1].spent))
