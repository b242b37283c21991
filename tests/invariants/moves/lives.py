from characters.access import in_play
from characters.advancement import actions as advancement, experience
from characters.harm import death
from religions.models import Resurrection, Temple
from religions.resurrection import actions as resurrection, payments
from religions.temples import actions as temples
from rules import tnt
from tests.invariants.moves import hero, pick


def _dead(group, rng):
    who = hero(rng)
    if not who.dead:
        group.gm.do(death.confirm_death, who, overrule="Rocks fall")
    return who


def take_a_level(group, rng):
    who = hero(rng)
    points = tuple(rng.choices(tnt.ATTRIBUTES, k=2 if who.race == "Human" else 1))
    group.gm.do(advancement.level_up, who, [advancement.Step(who.level_taken + 1, points)], overrule="A gift")


def pick_an_edge(group, rng):
    group.gm.do(
        advancement.pick_edge, hero(rng), rng.choice(["Tracking", "Improved Dodge"]), overrule="A gift"
    )


def keep_a_temple(group, rng):
    if not Temple.objects.exists():
        group.gm.do(temples.found_temple, "The Spire", "The Spirit")
    temple = pick(rng, Temple.objects.all())
    group.gm.do(temples.change_temple, temple, {"place": f"Gate {rng.randint(1, 99)}"})
    group.gm.do(temples.archive_temple, temple, not temple.archived)


def return_at_a_temple(group, rng):
    who, helper = _dead(group, rng), pick(rng, in_play(group.gm.seat))
    group.gm.do(experience.award_xp, {who: 100}, "A last stand")
    if helper != who and helper.purse.gold and helper.standing == "active" and not helper.npc:
        group.gm.do(payments.pledge, who, helper.purse_id, 1)
    speaker = rng.choice([None, helper])
    group.gm.do(resurrection.resurrect_at_temple, who, "The Spirit", speaker, overrule="Mercy")


def offer_a_plea(group, rng):
    who = _dead(group, rng)
    group.gm.do(resurrection.offer_plea, who, pick(rng, in_play(group.gm.seat)), overrule="A last word")


def return_by_a_miracle(group, rng):
    group.gm.do(resurrection.resurrect, _dead(group, rng), "by a miracle", overrule="Mercy")


def settle_a_debt(group, rng):
    if not Resurrection.objects.filter(debt__gt=0).exists():
        group.gm.do(resurrection.resurrect_at_temple, _dead(group, rng), "The Virgin", overrule="Credit")
    owed = pick(rng, Resurrection.objects.filter(debt__gt=0))
    if rng.random() < 0.5:
        group.gm.do(payments.forgive, owed)
    else:
        group.gm.do(payments.repay, owed, pick(rng, in_play(group.gm.seat)).purse_id, 1)


def bid_farewell(group, rng):
    who = _dead(group, rng)
    group.gm.do(resurrection.bid_farewell, who, overrule="Enough")
    group.gm.do(resurrection.resurrect, who, "by a wish", overrule="A change of heart")
