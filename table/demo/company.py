"""The demo party's purse, stash and hireling."""

from campaign.access import seat_at
from campaign.block import Act
from characters.models import Item, Purse
from parties import access
from parties.actions import hirelings, stash
from rules import tnt
from rules.money import GP
from table.demo.stage import Stage


def share_the_spoils(stage: Stage) -> None:
    party = access.parties(seat_at(stage.gm, stage.campaign.pk))[0]
    idol = tnt.Item("Jade toad idol", loot=True, weight=20, worth=120 * GP)
    opals = tnt.Item("Fire opal", quantity=3, loot=True, weight=1, worth=25 * GP)

    def find(act: Act) -> None:
        items = [Item.of(each, Purse()) for each in (idol, opals)]
        stash.drop_loot(act, party, 140 * GP, items, "The toll keeper's strongbox")

    stage.do(stage.gm, find)
    stage.do(
        stage.gm, lambda act: stash.split(act, party, [act.reload(each) for each in stage.party], 100 * GP)
    )
    porter = tnt.Creature("Odo the porter", 12)
    stage.do(stage.gm, lambda act: hirelings.hire(act, party, porter, stage.players[1].pk))
