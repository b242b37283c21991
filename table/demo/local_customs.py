"""The demo's own weapon and Edge, and a house rule."""

from rules.tnt.entries import Edge, Weapon
from table.actions.homebrew import revise_entry
from table.actions.house import set_house_rule
from table.demo.stage import Stage

WELL_HOOK = Weapon(
    name="Well Hook",
    description="Made for fishing out buckets, and sharpened since the orcs came.",
    kind="polearm",
    family="polearms",
    dice=4,
    range=0,
    cost=25_00,
    weight=110,
)
THICK_SKIN = Edge(
    name="Thick Skin",
    description="Old scars turn a blade, whatever you wear.",
    ranks=2,
    improves="armour",
    bonus=2,
)


def play(stage: Stage) -> None:
    stage.do(stage.gm, revise_entry, "items", WELL_HOOK)
    stage.do(stage.gm, revise_entry, "edges", THICK_SKIN)
    stage.do(stage.gm, set_house_rule, "interrupted_spell_costs", False)
