"""A fight played through its actions with given dice."""

from itertools import cycle, islice

from characters.models import Character, Item
from combat.actions.declarations import declare
from combat.actions.rounds import roll_round
from combat.melee import preview
from combat.models import Combatant, Fight
from rules.tnt.combat import Declaration, plan_for
from table.actions.rounds import apply_round


def row(name):
    return Combatant.objects.get(character__name=name)


def who(name):
    return Character.objects.get(name=name)


def lost(name, attribute="CON"):
    return who(name).lost.get(attribute, 0)


def owned(name, item):
    return sum(each.quantity for each in Item.objects.filter(purse=who(name).purse_id, name=item))


def says(person, name, **declared):
    person.do(declare, row(name), Declaration.from_json(declared))


def now(gm):
    return preview(gm.seat, Fight.objects.get())


def throw(gm, party=(1, 2), foes=(1, 2)):
    """Roll the round, with each side's dice showing these faces in turn."""
    faces = []
    for group in now(gm).groups.values():
        for one in group:
            if one.able:
                faces += islice(cycle(party if one.side == "party" else foes), plan_for(one).dice)
    gm.do(roll_round, Fight.objects.get(), faces=" ".join(map(str, faces)))


def total(gm, name):
    return now(gm).rolls[row(name).pk].total.value


def apply(gm, faces=""):
    gm.do(apply_round, Fight.objects.get(), faces=faces)


def play(gm, party=(1, 2), foes=(1, 2), then=""):
    throw(gm, party, foes)
    apply(gm, then)
