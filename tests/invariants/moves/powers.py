from characters.models import Effect, Item
from characters.sheet.corrections import set_tags
from magic import outcomes
from magic.lasting import actions as lasting
from magic.outcomes import locks
from tests.invariants.moves import anyone, hero, pick


def _work(group, caster, name, targets, **choices):
    def run(act, caster, targets):
        cast = outcomes.Cast(caster, act.book.powers[name], 1, 12, choices)
        outcomes.check(act, cast, targets)
        act.say("magic", name)
        outcomes.take_effect(act, cast, targets)

    group.gm.do(run, caster, targets)


def leave_an_effect(group, rng):
    name = rng.choice(["Holy Shield", "Confusion", "Corruption", "Alter Size", "Black Mass"])
    _work(group, hero(rng), name, [anyone(rng)])


def summon(group, rng):
    _work(group, hero(rng), "Summon", [])


def store(group, rng):
    who = hero(rng)
    _work(group, who, "Store", [], item=pick(rng, Item.objects.filter(purse=who.purse_id)).pk)


def create(group, rng):
    _work(group, hero(rng), "Creation", [], words=rng.choice(["a dagger", "a ladder", "arrows"]))


def transmute(group, rng):
    who = hero(rng)
    item = pick(rng, Item.objects.filter(purse=who.purse_id))
    _work(group, who, "Transmute", [], item=item.pk, words="a lump of clay")


def ask_and_answer(group, rng):
    _work(group, hero(rng), "Detect", [], words="Gold")
    group.gm.do(lasting.answer, Effect.objects.latest("pk"), "Yes.")


def wall_and_strike(group, rng):
    _work(group, hero(rng), "Wall", [])
    group.gm.do(lasting.strike_wall, Effect.objects.latest("pk"), [anyone(rng)])


def ward_and_cross(group, rng):
    _work(group, hero(rng), "Ward", [])
    group.gm.do(lasting.cross_ground, Effect.objects.latest("pk"), [anyone(rng)])


def lock_and_force(group, rng):
    _work(group, hero(rng), "Lock", [])
    group.gm.do(locks.try_lock, Effect.objects.latest("pk"), [anyone(rng)], "STR")


def release(group, rng):
    group.gm.do(lasting.release, pick(rng, Effect.objects.exclude(caster=None)), overrule="Testing")


def set_a_nature(group, rng):
    group.gm.do(set_tags, anyone(rng), rng.sample(["undead", "supernatural", "evil"], 2))
