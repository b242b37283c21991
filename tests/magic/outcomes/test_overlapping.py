"""Effects that overlap or end, through the real actions."""

from random import Random

import pytest

from campaign.clock import advance
from characters.gear import actions as gear, gifts
from characters.harm import actions as harm, effects
from characters.models import Effect, Item
from delvekeep.character_files.actions import for_file, upload
from magic import outcomes
from magic.items import potions
from magic.lasting import actions as lasting
from parties.access import party
from parties.shop import actions as shop
from parties.stash import actions as stash
from rules import tnt
from rules.clock import DAY, HOUR
from tests.magic.finds import give, owned, potion

BOOK = tnt.standard_book()
SCORES = {"STR": 10, "DEX": 14, "CON": 12, "INT": 12, "LUC": 10, "CHA": 16, "ESS": 8}
AMULET = tnt.Item("Amulet", tnt.Where.WORN, attribute="CON", power=5)


@pytest.fixture
def ann(group):
    return group.hero("aldric", attributes=SCORES, lost={}, items=(), gold=0)


def cast(gm, who, name, **choices):
    def run(act, who):
        outcomes.take_effect(act, outcomes.Cast(who, BOOK.powers[name], 1, 16, choices), [who])

    gm.do(run, who)
    return Effect.objects.latest("pk")


def drink(gm, who, bottle, faces):
    gm.do(potions.drink, who, give(gm, who, bottle), faces=faces, overrule="Poured in")


def score(group, who, name):
    return group.loaded(who).view.current(name).value


@pytest.mark.parametrize("by", ["miracle", "potion"])
def test_a_blessing_that_ends_under_a_curse_leaves_three(group, gm, ann, by):
    blessing = cast(gm, ann, "Blessing", points={"STR": 16})
    if by == "miracle":
        cast(gm, ann, "Curse", points={"STR": 16})
    else:
        drink(gm, ann, potion("Cursed", "STR", 3), "6 6 4")
    assert score(group, ann, "STR") == 10
    gm.do(lasting.release, blessing)
    assert score(group, ann, "STR") == 3
    gm.do(advance, DAY)
    assert score(group, ann, "STR") == 10


def test_a_potion_that_ends_leaves_one_ess(group, gm, ann):
    drink(gm, ann, potion("Enhancement", "ESS", 2), "6 5")
    gm.do(advance, Effect.objects.get().ends - gm.seat.now - 60)
    gm.do(harm.hurt, ann, 16, "ESS")
    gm.do(advance, 60)
    assert score(group, ann, "ESS") == 1


@pytest.mark.parametrize("way", ["pack", "sell", "give", "stash", "throw away"])
def test_an_amulet_that_comes_off_leaves_one(group, gm, player, ann, sefa, way):
    amulet = give(gm, ann, AMULET)
    gm.do(harm.hurt, ann, 13)
    ways = {
        "pack": (gear.place_item, ann, amulet, "pack"),
        "sell": (shop.sell, ann, amulet, 1),
        "give": (gifts.give_item, ann, amulet, 1, sefa),
        "stash": (lambda act, item: stash.deposit_item(act, party(act.seat, 1), item, 1), amulet),
        "throw away": (gear.throw_away, ann, amulet, 1),
    }
    player.do(*ways[way])
    assert score(group, ann, "CON") == 1
    player.undo()
    assert score(group, ann, "CON") == 4


def test_a_bonus_that_a_blow_breaks_leaves_one(group, gm, ann):
    trance = {"name": "Trance", "modifiers": {"CON": 5}, "ends_when_hurt": True}
    gm.do(lambda act, who: effects.add_effect(act, Effect(character=who, **trance)), ann)
    gm.do(harm.hurt, ann, 13)
    assert score(group, ann, "CON") == 1


@pytest.mark.parametrize(("strength", "size", "dex"), [(12, "grow", 5), (20, "shrink", 22)])
def test_alter_size_in_mail(group, gm, strength, size, dex):
    mail = tnt.Item("Mail", tnt.Where.WORN)
    who = group.hero("aldric", attributes=SCORES | {"STR": strength}, items=(mail,), gold=0)
    cast(gm, who, "Alter Size", size=size)
    assert score(group, who, "DEX") == dex


def test_effects_as_the_first_release_stored_them_still_work(group, gm, ann):
    def stored(**columns):
        return gm.do(lambda act, who: effects.add_effect(act, Effect(character=who, **columns)), ann)

    blessing = stored(name="Blessing", part="raise", modifiers={"STR": 16})
    stored(name="Hex", part="lower", modifiers={"STR": -16})
    stored(name="Alter Size", part="resize", modifiers={"CON": 12, "DEX": -7})
    gm.do(effects.end_effect, blessing)
    assert [score(group, ann, name) for name in ("STR", "CON", "DEX")] == [3, 24, 7]


def test_floors_and_sizes_travel_in_a_character_file(group, gm, ann):
    gm.do(harm.hurt, ann, 8)
    cast(gm, ann, "Alter Size", size="shrink")
    cast(gm, ann, "Transform", points={"STR": -9, "INT": 9})
    now = group.loaded(ann)
    text = tnt.write_character(for_file(gm.seat, now.character))
    copy = group.loaded(gm.do(upload, tnt.read_character(text.encode(), BOOK)))
    assert copy.sheet.attributes == now.sheet.attributes
    assert copy.hero.effects == now.hero.effects
    assert copy.sheet.health.value == 2


def test_nothing_that_ends_in_play_leaves_anyone_dying(group, gm, ann):
    random, names = Random(14), ("STR", "CON", "ESS")
    for _ in range(45):
        name, step = random.choice(names), random.randrange(8)
        running, worn = list(Effect.objects.all()), list(Item.objects.filter(where="worn"))
        before = {each: score(group, ann, each) for each in names}
        if step == 0:
            gm.do(harm.hurt, ann, before[name] - 1, name)
        elif step == 1:
            cast(gm, ann, "Blessing", points={name: random.randint(5, 16)})
        elif step == 2:
            cast(gm, ann, "Curse", points={name: 16})
            assert score(group, ann, name) >= min(before[name], 3)
        elif step == 3:
            cast(gm, ann, "Alter Size", size=random.choice(["grow", "shrink"]))
        elif step == 4:
            drink(gm, ann, potion(random.choice(["Cursed", "Enhancement"]), name, 2), "")
        elif step == 5:
            give(gm, ann, tnt.Item("Amulet", tnt.Where.WORN, attribute=name, power=5))
        elif step == 6 and worn:
            gm.do(gear.place_item, ann, random.choice(worn), "pack")
        elif running:
            gm.do(effects.end_effect, random.choice(running))
        assert group.loaded(ann).view.state != tnt.State.DYING
    assert owned(ann, "Amulet")
    gm.do(advance, HOUR)
    assert group.loaded(ann).view.state != tnt.State.DYING
