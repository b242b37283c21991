"""A visit to the shop, which asks nothing of the party's random purses."""

from parties.actions import shop
from rules import tnt
from table.demo.stage import Stage


def play(stage: Stage) -> None:
    stage.do(stage.gm, shop.list_ware, "Plate", stock=1)
    stage.do(stage.gm, shop.buy, stage.party[0], tnt.Item("Ball of String"))
