from characters.advancement import experience
from characters.creation import actions as creation
from characters.gear import actions as gear
from characters.harm import actions as harm
from characters.models import PendingRoll, Shown
from characters.roster import actions as roster
from characters.saves import actions as saves
from characters.saves.answers import call_for_save
from tests.invariants.moves import anyone, hero, heroes, pick, player_of


def create_at_random(group, rng):
    group.friend.do(creation.create_random)


def add_a_creature(group, rng):
    group.creature(mr=rng.randint(5, 60), shown=rng.choice(Shown.values))


def change_hands(group, rng):
    group.gm.do(roster.give_character, hero(rng), rng.choice([group.player, group.friend]).user.pk)


def drop_the_pack(group, rng):
    who = hero(rng)
    player_of(group, who).do(gear.drop_pack, who, not who.pack_dropped)


def award_xp(group, rng):
    group.gm.do(experience.award_xp, dict.fromkeys(heroes(rng), rng.randint(-50, 900)), "Luck")


def hurt(group, rng):
    group.gm.do(harm.hurt, anyone(rng), rng.randint(1, 6))


def heal(group, rng):
    group.gm.do(harm.heal, anyone(rng), rng.randint(1, 6))


def save(group, rng):
    who = anyone(rng)
    player_of(group, who).do(saves.attempt, who, saves.SaveRequest("DEX", 10))


def ask_for_a_save(group, rng):
    call = saves.SaveRequest("STR", 15, kind=rng.choice(["single", "together"]))
    group.gm.do(call_for_save, heroes(rng), call, roll_now=rng.random() < 0.3)


def ask_for_an_opposed_save(group, rng):
    def ask(act, challengers, opponent):
        call_for_save(act, challengers, saves.SaveRequest("STR", kind="opposed"), (opponent, "DEX"))

    group.gm.do(ask, heroes(rng), anyone(rng))


def answer_a_save(group, rng):
    roll = pick(rng, PendingRoll.objects.all())
    player_of(group, roll.character).do(saves.answer, roll)


def call_off_a_save(group, rng):
    group.gm.do(saves.call_off, pick(rng, PendingRoll.objects.all()))
