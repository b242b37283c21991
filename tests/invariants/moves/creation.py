from characters.creation import actions as creation
from characters.models import Draft
from tests.invariants.moves import pick


def begin_a_draft(group, rng):
    group.player.do(creation.begin_draft)


def roll_the_scores_again(group, rng):
    group.player.do(creation.roll_scores, pick(rng, Draft.objects.all()))


def choose_a_race(group, rng):
    race = rng.choice(["Human", "Dwarf", "Elf"])
    group.player.do(creation.choose, pick(rng, Draft.objects.all()), {"race": race}, race)


def discard_a_draft(group, rng):
    group.player.do(creation.discard_draft, pick(rng, Draft.objects.all()))
