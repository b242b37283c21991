"""A wizard with a ring and a charm, who offers armour to another player's warrior."""

from characters.actions import edits
from characters.models import Item
from magic.actions.casting import Intent
from magic.actions.paying import Offering
from rules import tnt
from table.actions.casting import cast
from table.demo.stage import Stage

RING = 6


def play(stage: Stage) -> None:
    warrior, wizard = stage.party[1], stage.party[3]
    for gift in (tnt.Item("Essence Ring", tnt.Where.WORN, power=RING), tnt.Item("Lucky Charm", power=1)):
        columns = Item.columns_of(gift) | {"where": gift.where.value}
        stage.do(stage.gm, edits.edit, wizard, {"item": columns}, "A master's parting gift")
    stage.do(stage.players[1], cast, wizard, Intent("Magical Armour", offering=Offering(RING)), [warrior])
