"""What the GM has ready for later: a monster of their own, and an encounter with it."""

from campaign.actions.homebrew import save_entry
from combat.actions import encounters
from rules.tnt.monsters import Monster
from table.demo.stage import Stage

CREEPER = Monster(
    name="Gravemoss Creeper",
    description="A green pelt on the crypt wall, with the shape of its last meal still inside.",
    mr=36,
    con_mr=50,
    abilities=("Spores",),
)


def play(stage: Stage) -> None:
    stage.do(stage.gm, save_entry, "monsters", CREEPER)
    notes = "Knee-deep water. The Gravemoss waits until the dead have the party's attention."
    stage.do(stage.gm, encounters.prepare, "The flooded crypt", f"2 skeletons, ghoul, {CREEPER.name}", notes)
