from campaign.clock import advance
from characters.models import PendingRoll
from characters.saves import actions as saves
from characters.saves.answers import follow_up
from magic.casting import actions as casting
from magic.casting.begin import Intent, abandon
from magic.models import Casting, CastParticipant
from tests.invariants.moves import anyone, hero, pick, player_of


def cast_a_power(group, rng):
    power = rng.choice(["Wrath", "Healing", "Confusion", "Magic Missile"])
    group.gm.do(casting.cast, hero(rng), Intent(power), [anyone(rng)], overrule="Testing")


def begin_a_ritual(group, rng):
    leader, helper = hero(rng), hero(rng)
    helpers = [] if helper == leader else [helper]
    group.gm.do(casting.cast, leader, Intent("Inspiration"), [], helpers, overrule="Testing")


def answer_a_casting(group, rng):
    part = pick(rng, CastParticipant.objects.filter(reply="asked"))
    player_of(group, part.character).do(rng.choice([casting.agree, casting.decline]), part)


def save_against_a_power(group, rng):
    caster = group.creature("Hag", 30)
    group.gm.do(casting.cast, caster, Intent("Confusion"), [hero(rng)])
    roll = pick(rng, PendingRoll.objects.all())
    group.gm.do(lambda act, roll: follow_up(act, saves.answer(act, roll)), roll)


def give_up_a_casting(group, rng):
    group.gm.do(abandon, pick(rng, Casting.objects.all()))


def chant(group, rng):
    group.gm.do(advance, 2400)
