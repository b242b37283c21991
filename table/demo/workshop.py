"""A job on the workbench, whatever the random party knows or owns."""

from campaign.block import Act
from characters.actions import goods
from characters.models import Character
from magic.actions import crafting
from rules import tnt
from rules.tnt.crafting import recipe
from table.demo.stage import Stage


def play(stage: Stage) -> None:
    stage.do(stage.gm, _brew, stage.party[1])


def _brew(act: Act, brewer: Character) -> None:
    antidote = tnt.Item("Antidote 1d")
    act.reason = "The herbalist of Nurg pays for the roots and guides the work."
    goods.earn(brewer.purse, recipe(antidote, act.book).materials)
    crafting.craft(act, brewer, antidote)
