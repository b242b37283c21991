"""A few magic items, and a potion that is not what its label says."""

from characters.actions import edits
from characters.models import Item
from magic.actions import disguises
from rules import tnt
from table.demo.stage import Stage

TRUTH = tnt.Item("Cursed Potion", attribute="STR", power=2)
LABEL = tnt.Item("Restorative Potion", attribute="CON", power=1)


def play(stage: Stage) -> None:
    finder = stage.party[0]
    for find in (
        tnt.Item("Essence Ring", tnt.Where.WORN, power=3),
        tnt.Item("Home Stone", power=2, destination="The inn at Nurg"),
    ):
        columns = Item.columns_of(find) | {"where": find.where.value}
        stage.do(stage.gm, edits.edit, finder, {"item": columns}, "An heirloom")
    stage.do(stage.gm, disguises.give_disguised, finder, TRUTH, LABEL)
