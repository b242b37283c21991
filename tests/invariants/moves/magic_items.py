from campaign import clock as time
from characters.models import Item
from characters.saves import charms
from characters.sheet import edits
from magic.casting import payment
from magic.items import disguises, enhancements, potions, stones
from rules import tnt
from tests.invariants.moves import hero, heroes, pick, player_of

POTIONS = [
    tnt.Item(f"{kind} Potion", attribute="CON", power=1) for kind in ("Restorative", "Enhancement", "Cursed")
]


def _given(group, rng, who, item):
    group.gm.do(edits.edit, who, {"item": Item.columns_of(item) | {"where": item.where.value}})
    return pick(rng, Item.objects.filter(purse=who.purse_id, name=item.item))


def _spend(act, action, *args):
    action(act, *args)
    act.say("gear", "A charge is spent.")


def drink_a_potion(group, rng):
    who = hero(rng)
    player_of(group, who).do(potions.drink, who, _given(group, rng, who, rng.choice(POTIONS)))


def spend_a_charge_and_wait(group, rng):
    who = hero(rng)
    if rng.random() < 0.5:
        _given(group, rng, who, tnt.Item("Essence Ring", tnt.Where.WORN, power=3))
        group.gm.do(_spend, payment.draw_ess, who, 2)
    else:
        _given(group, rng, who, tnt.Item(rng.choice(["Lucky Charm", "Disposable Lucky Charm"]), power=1))
        group.gm.do(_spend, charms.spend_reroll, who)
    group.gm.do(time.advance, rng.choice([3600, 86400]))


def go_home(group, rng):
    who = hero(rng)
    stone = _given(group, rng, who, tnt.Item("Home Stone", power=2, destination="Nurg"))
    player_of(group, who).do(stones.travel, who, stone, heroes(rng))
    for other in [
        each for each in heroes(rng) if each.pk in Item.objects.get(pk=stone.pk).journey.get("asked", ())
    ]:
        group.gm.do(stones.answer, who, stone, other, True)


def enhance_a_weapon(group, rng):
    who = hero(rng)
    dagger = _given(group, rng, who, tnt.Item("Dagger"))
    rune = _given(group, rng, who, tnt.Item("Weapon Enhancement", power=rng.randint(1, 3)))
    player_of(group, who).do(enhancements.enhance, who, dagger, rune)


def disguise_and_reveal(group, rng):
    group.gm.do(disguises.give_disguised, hero(rng), rng.choice(POTIONS), rng.choice([None, POTIONS[0]]))
    if rng.random() < 0.5:
        group.gm.do(disguises.reveal, pick(rng, [item for item in Item.objects.all() if item.truth]))
