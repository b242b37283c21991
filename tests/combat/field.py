"""A fight played through its actions with given dice."""

from itertools import cycle, islice

from characters.models import Character, Item
from combat.models import Combatant, Fight
from combat.rounds.apply import apply_round
from combat.rounds.declarations import declare
from combat.rounds.melee import melee
from combat.rounds.roll import roll_round
from rules.tnt.combat import Declaration, plan_for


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
    return melee(gm.seat, Fight.objects.get())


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


def declares(person, name, **fields):
    """Through the panel."""
    answer = person.post("declare", Fight.objects.get(), who(name), **{"act": "fight"} | fields)
    assert answer.status_code == 200, answer.text


def presses(gm, route, **fields):
    fight = Fight.objects.get()
    answer = gm.post(route, fight, fight.round, **fields)
    assert answer.status_code == 200, answer.text


def rolls(gm, **dice):
    """Through the pages. Each name has its faces, or a number for a typed total."""
    fight = Fight.objects.get()
    for name, given in dice.items():
        route, field = ("type_total", "total") if isinstance(given, int) else ("fight_dice", "faces")
        answer = gm.post(route, fight, who(name), **{field: given})
        assert answer.status_code == 200, answer.text
    presses(gm, "roll_round")


def fights(gm, then="", **dice):
    rolls(gm, **dice)
    presses(gm, "apply_round", faces=then)
