"""What an editor asks for, to write a cue in Tunnels & Trolls."""

from rules.adventures.recipes import FIGHT_BRANCHES, ROLL_BRANCHES, Blank, Recipe, with_shared
from rules.tnt.attributes import ATTRIBUTES
from rules.tnt.book import Book
from rules.tnt.saves import DIFFICULTIES


def recipes(book: Book) -> list[Recipe]:
    wares = book.items.names
    target = Blank("Target", "10", [each.lower() for each in DIFFICULTIES], optional=True)
    points = Blank("How much", "2d6")
    attribute = Blank("Attribute (usually CON)", choices=ATTRIBUTES, closed=True, optional=True)
    armour = Blank("Armour counts", choices=["less armour"], closed=True, optional=True)
    foes = Blank(
        "Foes, or a saved encounter", "2d6 goblins 12 and an ogre 60", book.monsters.names, "encounter"
    )
    save = [Blank("Attribute", choices=ATTRIBUTES, closed=True), target]
    own = [
        Recipe("save", "Ask for a save", save, ROLL_BRANCHES),
        Recipe("harm", "Harm", [points, attribute, armour]),
        Recipe("heal", "Heal", [points, attribute]),
        Recipe("fight", "Start a fight", [foes], FIGHT_BRANCHES),
        Recipe("loot", "Leave treasure", [Blank("Money and things", "3d6x10 GP, 2 torches", wares)]),
        Recipe("lose", "Take something away", [Blank("Money or things", "rope", wares)]),
        Recipe("xp", "Give experience", [Blank("XP for each", "50")]),
    ]
    conditions = [
        *(f"race {name}" for name in book.races.names),
        *(f"class {name}" for name in book.classes.names),
        *(f"has {name}" for name in wares),
    ]
    return with_shared(own, "5 GP", conditions)
