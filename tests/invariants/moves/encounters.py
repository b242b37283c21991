from dataclasses import replace

from campaign import book_actions
from combat.encounters import actions as encounters
from combat.models import Encounter, Fight, MonsterGroup
from tests.invariants.moves import heroes, pick


def prepare(group, rng):
    group.gm.do(encounters.prepare, "Crypt", rng.choice(["2 ghouls", "orc 20, wolf"]))


def add_a_line(group, rng):
    group.gm.do(encounters.add_line, pick(rng, Encounter.objects.all()), "ghoul")


def recount(group, rng):
    group.gm.do(encounters.recount, pick(rng, MonsterGroup.objects.all()), rng.choice([-1, 1]))


def change_a_group(group, rng):
    some = pick(rng, MonsterGroup.objects.all())
    group.gm.do(encounters.change_group, some, some.monster, 2, rng.choice(["foes", "party"]), "hidden")


def copy_or_discard(group, rng):
    group.gm.do(rng.choice([encounters.copy, encounters.discard]), pick(rng, Encounter.objects.all()))


def set_loose(group, rng):
    encounter = pick(rng, Encounter.objects.all())
    if fight := Fight.objects.filter(ended=False).first():
        group.gm.do(encounters.reinforce, encounter, fight)
    else:
        group.gm.do(encounters.start, encounter, heroes(rng))


def invent_or_forget_a_monster(group, rng):
    monsters = group.gm.seat.book.monsters
    if "Mire Maw" in monsters:
        group.gm.do(book_actions.forget_entry, "monsters", "Mire Maw")
    else:
        group.gm.do(book_actions.save_entry, "monsters", replace(monsters["Ogre"], name="Mire Maw"))
