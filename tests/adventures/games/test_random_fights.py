"""Random parties, foes and presses. Run more with `FIGHTS=200`."""

import os
from dataclasses import replace
from random import Random

import pytest

from characters.access import known, pending_rolls
from magic.casting.pending import parts
from rules import tnt
from rules.dice.rolls import SeededDice
from rules.pool.book import standard_book as pool_book
from rules.pool.creation import random_hero as random_pool_hero
from tests.adventures.delving import accepted, refusal
from tests.adventures.games.fighting import fighting, on_the_page, order, shown
from tests.adventures.narrator.playing import solo
from tests.cast import Person

pytestmark = pytest.mark.slow
FIGHTS = int(os.environ.get("FIGHTS", 8))
BOOK = tnt.standard_book()
SPECIAL = [each for each in BOOK.monsters if each.powers or each.missile_range]
EXTRAS = (
    tnt.Item("Lucky Charm", tnt.Where.WORN, power=2),
    tnt.Item("Restorative Potion", attribute="CON", power=1),
    tnt.Item("Dagger", tnt.Where.WORN, quantity=2),
)
PRESSES = 12


def tnt_hero(chance, name):
    made = tnt.random_hero(SeededDice(chance.randrange(10**9)), BOOK, name=name)
    hardy = {**made.attributes, "CON": chance.choice([12, 300, 3000]), "ESS": 20}
    return replace(made, attributes=hardy, items=(*made.items, *chance.sample(EXTRAS, 2)))


def tnt_press(person, chance):
    """Any that the page offers. A spell or a declaration from a panel may be refused, with its reason."""
    page = shown(person)
    if not (hands := [it for it in page.hands if it.place.able or it.place.away]):
        return None
    hand = chance.choice(hands)
    place, fight = hand.place, on_the_page(person)["fight"]
    who, kind = place.character_id, chance.choice(["plain", "plain", "cast", "cast", "more", "drink"])
    people = list(known(person.seat).values_list("pk", flat=True))
    if page.board.rolled:
        return place.offer and accepted(order(person, chance.choice(["charm", "keep"]), character=who))
    if place.away:
        return accepted(order(person, "rejoin", character=who))
    if kind == "cast" and hand.powers:
        power = chance.choice(hand.powers[: chance.choice([1, 99])]).power.name
        given = {"targets": chance.choice(people), "words": "a rope", "size": "grow", "name": "Bones"}
        answer = person.post("declare_spell", fight, who, power=power, **given)
    elif kind == "more":
        given = {"act": chance.choice(["fight", "grapple", "nothing"]), "seize": chance.choice(people)}
        ways = chance.sample(["stunt", "subdue", "retreat", "stay_out"], chance.randrange(2))
        answer = person.post("declare", fight, who, ways=ways, sheathe="on", **given)
    elif kind == "drink" and hand.potions:
        answer = order(person, "drink", character=who, item=hand.potions[0].pk)
        view = place.numbers.view
        assert accepted(answer) if view.health.value < view.full_health else "lost no" in refusal(answer)
    else:
        word = chance.choice([*(word for word, _ in hand.choices), "ready", "on"])
        answer = accepted(order(person, word, character=who))
    return answer.status_code == 200 or refusal(answer)


def pool_press(person, chance):
    page = shown(person)
    if page.away:
        accepted(order(person, "rejoin"))
    elif page.hands:
        hand = chance.choice(page.hands)
        more = {"character": hand.place.character_id, "rival": chance.choice(hand.place.rivals)[0]}
        more |= {"skill": chance.choice(hand.others)[0].skill} if hand.others else {}
        accepted(order(person, chance.choice(["fight", "fight", "on", "stop", "flee"]), **more))


def see_it_end(people, chance, press):
    """Whatever came before, running away or the leader's going on must bring it to an end."""
    for _ in range(PRESSES):
        if solo(people[0]).stage == "fight":
            press(chance.choice(people), chance)
    accepted(people[0].get("solo"))
    for _ in range(100):
        for person in people:
            if solo(person).stage != "fight":
                assert solo(person).stage in ("way", "over")
                return
            order(person, "flee")
            person.post("solo_go_on", turn=solo(person).turn)
    raise AssertionError(f"Jammed: {list(pending_rolls(people[0].seat))} {list(parts(people[0].seat))}")


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_no_fight_meets_an_error_or_jams(player, friend, seed):
    chance = Random(seed)
    foes = ", ".join(f"{chance.randint(1, 2)} {it.name}" for it in chance.sample(SPECIAL, 2))
    own = [tnt_hero(chance, name) for name in ["Ash", "Bay"][: chance.randint(1, 2)]]
    friends = [(friend.user, tnt_hero(chance, "Cob"))] * chance.randrange(2)
    me = fighting(player.user, foes, *own, friends=friends)
    see_it_end([me, *[Person(friend.user, me.campaign)] * len(friends)], chance, tnt_press)


@pytest.mark.parametrize("seed", range(FIGHTS // 4))
def test_no_conflict_meets_an_error_or_jams(player, friend, seed):
    chance = Random(seed)
    made = [random_pool_hero(SeededDice(chance.randrange(10**9)), pool_book(), 3, name) for name in "ABC"]
    foes = f"{chance.randint(1, 4)} thugs, Body {chance.randint(1, 3)}, Spear 1"
    me = fighting(player.user, foes, *made[:2], friends=[(friend.user, made[2])])
    see_it_end([me, Person(friend.user, me.campaign)], chance, pool_press)
