"""What the demo's GM has made and keeps ready."""

from campaign.book_actions import save_entry
from combat.encounters import actions as encounters
from delvekeep.demo.stage import Stage
from delvekeep.homebrew.actions import revise_entry
from delvekeep.homebrew.house_rules import set_house_rule
from magic.own_powers.actions import save_power
from religions.pantheon.actions import save_patron
from rules.clock import ROUND
from rules.tnt.entries import Edge, God, Order, Weapon
from rules.tnt.monsters import Monster
from rules.tnt.powers import Part, Power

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


def add_magic(stage: Stage) -> None:
    """The demo's own god, magical order and spell."""
    stage.gm_does(save_patron, WELL_MOTHER)
    stage.gm_does(save_patron, EMBER_CIRCLE)
    stage.gm_does(save_power, GRAVE_CHILL)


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
CREEPER = Monster(
    name="Gravemoss Creeper",
    description="A green pelt on the crypt wall, with the shape of its last meal still inside.",
    mr=36,
    con_mr=50,
    abilities=("Spores",),
)


def add_homebrew(stage: Stage) -> None:
    """The demo's own weapon, Edge and monster, a house rule, and an encounter that is ready for later."""
    stage.gm_does(revise_entry, "items", WELL_HOOK)
    stage.gm_does(revise_entry, "edges", THICK_SKIN)
    stage.gm_does(set_house_rule, "interrupted_spell_costs", False)
    stage.gm_does(save_entry, "monsters", CREEPER)
    notes = "Knee-deep water. The Gravemoss waits until the dead have the party's attention."
    stage.gm_does(encounters.prepare, "The flooded crypt", f"2 skeletons, ghoul, {CREEPER.name}", notes)
