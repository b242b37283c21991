"""Fighting with no GM, by the presses that its page has."""

from dataclasses import replace

from adventures.adventuring import adventuring
from combat import access
from rules import tnt
from tests.adventures.narrator.playing import solo, started
from tests.cast import sample

BORIN = sample("borin")
TANK = replace(BORIN, name="Tank", attributes={**BORIN.attributes, "CON": 5000})


def caster(calling="Wizard", name="Mira", items=(), **scores):
    attributes = dict.fromkeys(tnt.ATTRIBUTES, 12) | {"ESS": 60, "CON": 40} | scores
    god = "The Spirit" * (calling != "Wizard")
    return tnt.Hero(
        name=name, race="Human", character_class=calling, god=god, attributes=attributes, items=tuple(items)
    )


def fighting(user, foes, *party, **more):
    text = f"# Yard\n\n## A\n\n{{fight {foes} else end fled}}\n\n- [[B|On]]\n\n## B\n\n- [[A|Back]]"
    person = started(user, text, *party, **more)
    assert solo(person).stage == "fight"
    return person


def shown(person):
    seat = person.seat
    return adventuring(seat).narrating.fight_page(seat, solo(person))


def on_the_page(person):
    page = shown(person)
    if person.campaign.ruleset == "pool":
        return {"fight": page.conflict_id, "round": page.round}
    return {"fight": page.board.fight_id, "round": page.board.round}


def order(person, word, **more):
    return person.post("solo_fight", order=word, **on_the_page(person) | more)


def foes_of(person):
    return [row.character for row in access.combatants(access.latest(person.seat)).filter(spawned=True)]


def told(person):
    """Every line of the last Event, secrets included."""
    return " ".join(line["text"] for line in person.last_event().lines)
