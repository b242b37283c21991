"""Floors and scalings are stages of a sheet, whatever begins and ends, and in whatever order."""

from dataclasses import replace
from random import Random

import pytest

from rules import tnt
from rules.tnt.allowances import allowed_for
from rules.tnt.beings import unloaded
from rules.tnt.effects import floor_of, ranked

BOOK = tnt.standard_book()
NAMES = ("STR", "DEX", "CON", "ESS")
GROWN, SHRUNK = (tnt.Effect("Alter Size", scale=scale) for scale in (2, -2))


def hero(**scores):
    attributes = dict.fromkeys(tnt.ATTRIBUTES, 12) | scores
    return tnt.Hero(name="Ann", race="Human", character_class="Warrior", attributes=attributes)


def effect(name, floor=0, stacks=False, **amounts):
    return tnt.Effect(name, tuple(tnt.Modifier(*pair) for pair in amounts.items()), stacks, floor=floor)


def begin(being, new):
    return allowed_for(being, replace(being, effects=(*being.effects, new)), BOOK, new)


def end(being, old):
    rest = list(being.effects)
    rest.remove(old)
    return allowed_for(being, replace(being, effects=tuple(rest)), BOOK)


def score(being, name):
    return tnt.work_out(being, BOOK).current(name).value


@pytest.mark.parametrize(("strength", "size", "dex"), [(12, GROWN, 5), (20, SHRUNK, 22)])
def test_the_load_counts_once_on_someone_of_another_size(strength, size, dex):
    mailed = replace(hero(STR=strength, DEX=14), items=(tnt.Item("Mail", tnt.Where.WORN),))
    assert score(begin(mailed, size), "DEX") == dex


def test_a_curse_allows_for_the_wounds_that_it_finds_and_later_blows_still_tell():
    curse = effect("Curse", CON=-10)
    cursed = begin(tnt.hurt(hero(), 8), curse)
    assert score(cursed, "CON") == 3
    assert score(tnt.hurt(cursed, 2), "CON") == 1
    assert score(end(tnt.hurt(cursed, 2), curse), "CON") == 2
    assert score(tnt.hurt(tnt.heal(cursed, 8), 3), "CON") == 0


def test_the_floor_holds_when_a_bonus_ends_over_a_wound():
    blessing = effect("Blessing", CON=16)
    both = begin(begin(hero(CON=10), blessing), effect("Curse", CON=-16))
    assert score(end(tnt.hurt(both, 5), blessing), "CON") == 3


def test_shrinking_halves_what_is_left_and_growing_spares_the_wounds():
    wounded = tnt.hurt(hero(CON=20), 12)
    assert [score(begin(wounded, size), "CON") for size in (SHRUNK, GROWN)] == [4, 28]
    assert score(tnt.hurt(begin(wounded, SHRUNK), 1), "CON") == 3
    assert score(end(begin(wounded, SHRUNK), SHRUNK), "CON") == 8


def test_a_bonus_that_is_outranked_leaves_one():
    wounded = tnt.hurt(begin(hero(), effect("Blessing", CON=5)), 13)
    assert score(begin(wounded, effect("Blessing", STR=9)), "CON") == 1


def test_a_penalty_can_kill_as_it_begins_but_not_as_a_bonus_ends():
    drain, blessing = effect("Drain", STR=-20), effect("Blessing", STR=16)
    assert score(begin(hero(), drain), "STR") == -8
    uncovered = end(begin(begin(hero(), blessing), drain), blessing)
    assert (score(uncovered, "STR"), uncovered.lost) == (1, {})


def test_a_creature_has_the_same_stages():
    blessing = effect("Blessing", CON=16)
    orc = begin(begin(tnt.Creature("Orc", 10), blessing), effect("Curse", CON=-16))
    assert score(end(orc, blessing), "CON") == 3
    assert score(end(tnt.hurt(begin(tnt.Creature("Orc", 10), GROWN), 15), GROWN), "CON") == 1


def some_effect(random):
    name, other = random.sample(NAMES, 2)
    size = random.randint(1, 20)
    return random.choice(
        [
            effect("Blessing", **{name: size}),
            effect("Curse", **{name: -size}),
            effect("Hex", 3, **{name: -size, other: -2}),
            effect("Enhancement Potion", stacks=True, **{name: size}),
            effect("Cursed Potion", stacks=True, **{name: -size}),
            effect("Transform", 1, **{name: -size, other: size}),
            tnt.Effect(random.choice(["Alter Size", "Swell"]), scale=random.choice([-4, -2, 2, 4])),
        ]
    )


def regeared(being, random):
    items = list(being.items)
    if items and random.random() < 0.5:
        items.pop(random.randrange(len(items)))
    else:
        amulet = tnt.Item(
            "Amulet", tnt.Where.WORN, attribute=random.choice(NAMES), power=random.randint(1, 9)
        )
        items.append(random.choice([amulet, tnt.Item("Rope", quantity=random.randint(1, 5))]))
    return allowed_for(being, replace(being, items=tuple(items)), BOOK)


def numbers(being):
    view = tnt.work_out(being, BOOK)
    return [view.current(name).value for name in NAMES], str(view.melee), view.state


def uncursed(being, name):
    def spared(each):
        kept = (one for one in each.modifiers if one.target != name or floor_of(each, one) < 3)
        return replace(each, modifiers=tuple(kept))

    counting = (spared(each) for each, _, why in ranked(being.effects) if not why)
    return unloaded(replace(being, effects=tuple(counting)), BOOK)[name].value


@pytest.mark.parametrize("seed", range(24))
def test_anything_may_begin_and_end_in_any_order(seed):
    random = Random(seed)
    creature = seed % 4 == 0
    being = tnt.Creature("Orc", 30) if creature else hero(**{name: random.randint(3, 20) for name in NAMES})
    vital = ("CON", "ESS") if creature else NAMES
    for _ in range(50):
        before, name, step = unloaded(being, BOOK), random.choice(vital), random.randrange(6)
        if step == 0:
            points = random.randint(0, max(before[name].value - 1, 0))
            being = tnt.hurt(being, points, name)
            assert unloaded(being, BOOK)[name].value == before[name].value - points or creature
            continue
        if step == 1:
            being = tnt.heal(being, random.randint(1, 6), name)
            continue
        if step == 2 and not creature:
            being = regeared(being, random)
        elif step in (3, 4) and being.effects:
            being = end(being, random.choice(being.effects))
        else:
            being = begin(being, some_effect(random))

        after = unloaded(being, BOOK)
        assert tnt.work_out(being, BOOK).state in (tnt.State.WELL, tnt.State.INCAPACITATED)
        for name in vital:
            assert after[name].value >= min(3, before[name].value, uncursed(being, name))
        shuffled = tuple(random.sample(being.effects, len(being.effects)))
        assert numbers(replace(being, effects=shuffled)) == numbers(being)

    # Once the wounds have mended, nothing is left of the way by which the effects came.
    for name in vital:
        being = tnt.heal(being, 10**6, name)
    afresh = replace(being, effects=(), earlier={})
    for each in random.sample(being.effects, len(being.effects)):
        afresh = begin(afresh, each)
    assert numbers(afresh) == numbers(being)
