"""A spell of the GM's own."""

from magic.actions.inventing import save_power
from rules.clock import ROUND
from rules.tnt.powers import Part, Power
from table.demo.stage import Stage

GRAVE_CHILL = Power(
    name="Grave Chill",
    description="The cold of the well's bottom, which bites through mail and locks the joints.",
    lists=("spells",),
    parts=(Part(kind="damage", flat=6, pierces=True), Part(kind="condition", condition="stunned")),
    cost=4,
    range="feet",
    feet=30,
    duration=ROUND,
    save="CON",
    hostile=True,
)


def play(stage: Stage) -> None:
    stage.do(stage.gm, save_power, GRAVE_CHILL)
