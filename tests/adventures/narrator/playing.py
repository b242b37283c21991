"""Playing with no GM, through the real actions."""

from dataclasses import replace

from adventures.narrator import choices
from adventures.narrator.solos import heroes, solo_of, the_delve
from adventures.narrator.starting import begin, create_solo
from campaign.models import Membership
from characters.creation.actions import bring_in
from characters.pool.enrolment import enrol
from rules import pool
from rules.adventures.markdown_file import read_markdown
from tests.cast import Person, sample

ALDRIC = replace(sample("aldric"), lost={})


def started(user, adventure, *party, friends=(), **columns):
    """`adventure` may be Markdown. Each of `party` is a hero of either game, or a sample's name.

    `friends` are pairs of a user and their hero.
    """
    adventure = read_markdown(adventure) if isinstance(adventure, str) else adventure
    party = party or [ALDRIC]
    game = "pool" if isinstance(party[0], pool.Hero) else "tnt"
    campaign = create_solo(
        user, game, adventure, lambda act: [_bring(act, each) for each in party], **columns
    )
    for friend, hero in friends:
        Membership.objects.create(campaign=campaign, user=friend, role="player")
        Person(friend, campaign).do(_bring, hero)
    person = Person(user, campaign)
    person.do(begin)
    return person


def _bring(act, hero):
    if isinstance(hero, pool.Hero):
        return enrol(act, hero)
    return bring_in(act, sample(hero) if isinstance(hero, str) else hero, "typed in")


def solo(person):
    return solo_of(person.seat)


def place(person):
    return the_delve(person.seat).place.name


def hero(person, position=0):
    return heroes(person.seat)[position]


def offered(person):
    seat = person.seat
    return choices.choices(solo_of(seat), the_delve(seat))


def choose(person, words):
    key = next(each.key for each in offered(person) if words in each.wording)
    person.do(choices.choose, solo(person).turn, key)


def roll(person):
    """Every save or test that is asked for, or else one round of a fight."""
    person.do(choices.go_on, solo(person).turn)


def fight_it_out(person):
    while solo(person).stage == "fight":
        roll(person)


def wander(person, chance, moves=1000):
    """As the odds have it: any open exit, pay when it can, plain melee. Gives the ending."""
    while not (now := solo(person)).ending:
        if now.stage in ("fight", "roll"):
            person.do(choices.go_on, now.turn)
            continue
        ways = [each for each in offered(person) if each.kind in ("exit", "pay", "refuse", "onward")]
        if (now.stopped and not now.agenda) or not moves:
            return "unfinished"
        if not ways:
            return "stuck"
        person.do(choices.choose, now.turn, (ways[0] if now.stage == "toll" else chance.choice(ways)).key)
        moves -= 1
    return now.ending
