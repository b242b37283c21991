from campaign.clock import advance
from characters.gear import goods
from characters.harm import actions as harm, death, effects, hazards, poison
from characters.models import Character, Effect, Item
from delvekeep.homebrew.house_rules import set_house_rule
from tests.invariants.moves import anyone, hero, pick


def pass_time(group, rng):
    group.gm.do(advance, rng.choice([10, 600, 1800, 3600, 86400]))


def add_an_effect(group, rng):
    def add(act, who):
        effect = Effect(character=who, name="Vigour", modifiers={"CON": rng.randint(1, 5)})
        effects.add_effect(act, effect, rng.choice([None, 10, 3600]))

    group.gm.do(add, anyone(rng))


def end_an_effect(group, rng):
    group.gm.do(effects.end_effect, pick(rng, Effect.objects.all()))


def fall(group, rng):
    group.gm.do(hazards.fall, anyone(rng), 10)


def catch_fire(group, rng):
    who = anyone(rng)
    group.gm.do(hazards.ignite, who)
    if rng.random() < 0.5:
        group.gm.do(hazards.put_out, hero(rng), who)


def poison_and_cure(group, rng):
    who = anyone(rng)
    group.gm.do(poison.poison, who, 1)
    group.gm.do(poison.neutralise, who)


def coat_and_strike(group, rng):
    def coat(act, who):
        poison.coat_weapon(act, who, goods.add_item(Item(purse=who.purse, name="Poison 1d")))

    who = hero(rng)
    group.gm.do(coat, who, overrule="Testing")
    coating = pick(rng, Effect.objects.filter(character=who, kind="coating"))
    group.gm.do(poison.spend_coating, coating, anyone(rng))


def face_death(group, rng):
    who = pick(rng, Character.objects.filter(mr=None, dead=False))
    group.gm.do(harm.hurt, who, 40)
    group.gm.do(rng.choice([death.spare, death.confirm_death]), who)


def switch_the_injuries_rule(group, rng):
    group.gm.do(set_house_rule, "injuries_reduce_adds", not group.gm.seat.book.house.injuries_reduce_adds)
