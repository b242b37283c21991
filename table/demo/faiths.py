"""The demo's own god and magical order."""

from religions.actions.patrons import save_patron
from rules.tnt.entries import God, Order
from table.demo.stage import Stage

WELL_MOTHER = God(
    name="The Well Mother",
    description="Nurg's own small goddess, who keeps the water sweet and hears what is whispered down it.",
    people="Humans",
    list="good",
    cheap=("Purification", "Inspiration"),
    dear=("Wrath",),
)
EMBER_CIRCLE = Order(
    name="The Ember Circle",
    description="Khazan's battle mages, who think that hiding is for other people.",
    cheap=("Light", "Magic Missile"),
    dear=("Conceal", "Teleport"),
)


def play(stage: Stage) -> None:
    stage.do(stage.gm, save_patron, WELL_MOTHER)
    stage.do(stage.gm, save_patron, EMBER_CIRCLE)
