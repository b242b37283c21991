from contextlib import suppress
from dataclasses import replace

import pytest

from campaign.clock import advance
from campaign.engine.refusal import Refusal
from characters.harm import actions as harm
from characters.saves import charms
from magic.casting import payment
from rules import tnt
from rules.clock import DAY, HOUR
from rules.errors import RuleError
from rules.tnt.wares import attributes_for
from tests.cast import game_tables, sample
from tests.magic.finds import give, owned, potion

BOOK = tnt.standard_book()
PRICES = {
    "Home Stone": 100,
    "Essence Ring": 50,
    "Amulet": 100,
    "Lucky Charm": 50,
    "Disposable Lucky Charm": 10,
    "Restorative Potion": 50,
    "Enhancement Potion": 100,
    "Cursed Potion": 100,
    "Weapon Enhancement": 50,
    "Armour Enhancement": 50,
}


def spend(act, action, *args):
    action(act, *args)
    act.say("gear", "A charge is spent.")


def now(group, character, attribute):
    return group.loaded(character).view.current(attribute).value


@pytest.mark.parametrize(("name", "gp"), PRICES.items())
def test_each_kind_doubles_in_price_is_sold_and_survives_the_file(group, player, name, gp):
    assert [tnt.item_price(tnt.Item(name, power=n), BOOK) for n in (1, 20)] == [gp * 100, gp * 100 * 2**19]
    buyer = group.hero("aldric", gold=400_00, items=())
    attribute = next(iter(attributes_for(BOOK.items[name])), "")
    assert player.post("buy", buyer, ware=name, power=3, attribute=attribute).status_code == 200
    hero = group.loaded(buyer).hero
    assert hero.gold == (400 - 4 * gp) * 100
    again = tnt.read_character(tnt.write_character(hero).encode(), BOOK)
    assert again.items == (tnt.Item(name, attribute=attribute, power=3),)


def test_the_file_keeps_what_is_spent_and_refuses_the_impossible():
    def carried(item):
        text = tnt.write_character(replace(sample("aldric"), items=(item,)))
        return tnt.read_character(text.encode(), BOOK).items[0]

    stone = tnt.Item("Home Stone", power=1, spent=1, destination="Nurg")
    assert carried(stone) == stone
    for wrong in (replace(stone, spent=2), tnt.Item("Torch", spent=1), potion("Restorative", "STR")):
        with pytest.raises(RuleError):
            carried(wrong)


def test_a_potion_that_rolls_5_fills_con_and_undo_brings_both_back(group, gm, player):
    hero = group.hero("aldric", attributes={**sample("aldric").attributes, "CON": 12}, lost={"CON": 2})
    bottle = give(gm, hero, potion("Restorative"))
    assert player.post("drink_potion", hero, potion=bottle.pk, faces="5").status_code == 200
    drunk = gm.last_event()
    assert (now(group, hero, "CON"), owned(hero, bottle.name)) == (12, [])
    gm.undo(drunk)
    assert (now(group, hero, "CON"), owned(hero, bottle.name)) == (10, [bottle])
    before = game_tables()
    with suppress(Refusal):
        gm.undo(drunk)
    assert game_tables() == before


def test_potions_add_up_until_sunrise_and_a_curse_stops_at_3(group, gm, player, aldric):
    wit, strength = now(group, aldric, "INT"), now(group, aldric, "STR")
    for item, faces in [(potion("Enhancement", "STR"), "4")] * 2 + [(potion("Cursed", "INT", 4), "6 6 6 6")]:
        bottle = give(gm, aldric, item)
        player.post("drink_item", bottle, potion=bottle.pk, faces=faces)
    gm.do(advance, 22 * HOUR - 1)
    assert (now(group, aldric, "STR"), now(group, aldric, "INT")) == (strength + 8, 3)
    gm.do(advance, 1)
    assert (now(group, aldric, "STR"), now(group, aldric, "INT")) == (strength, wit)


def test_only_the_fallen_have_a_potion_poured_into_them(group, gm, player, aldric, sefa):
    bottle, curse = give(gm, aldric, potion("Restorative")), give(gm, aldric, potion("Cursed"))
    assert player.post("drink_item", bottle, potion=bottle.pk, drinker=sefa.pk).status_code == 422
    gm.do(harm.hurt, sefa, now(group, sefa, "CON"))
    assert player.post("drink_item", curse, potion=curse.pk, drinker=sefa.pk).status_code == 422
    player.post("drink_item", bottle, potion=bottle.pk, drinker=sefa.pk, faces="6")
    assert now(group, sefa, "CON") == 6


def test_a_ninth_ring_is_refused(gm, player, aldric):
    give(gm, aldric, tnt.Item("Essence Ring", tnt.Where.WORN, 8, power=1))
    ninth = give(gm, aldric, tnt.Item("Essence Ring", power=2))
    assert "only 8 rings" in player.post("place_item", ninth, where="worn").content.decode()


def test_each_worn_ring_regains_a_point_an_hour(group, gm, aldric):
    give(gm, aldric, tnt.Item("Essence Ring", tnt.Where.WORN, 2, power=3))
    give(gm, aldric, tnt.Item("Essence Ring", power=5))
    with pytest.raises(Refusal, match="hold 6 ESS"):
        gm.do(spend, payment.draw_ess, aldric, 7)
    gm.do(spend, payment.draw_ess, aldric, 5)
    held = []
    for seconds in (HOUR - 1, 1, HOUR, DAY):
        gm.do(advance, seconds)
        held.append(payment.stored_ess(group.loaded(aldric)))
    assert held == [1, 3, 5, 6]


def test_lasting_charms_go_first_and_return_at_sunrise(group, gm, aldric):
    give(gm, aldric, tnt.Item("Disposable Lucky Charm", power=1))
    give(gm, aldric, tnt.Item("Lucky Charm", power=1))
    gm.do(spend, charms.spend_reroll, aldric)
    assert owned(aldric, "Disposable Lucky Charm")
    gm.do(spend, charms.spend_reroll, aldric)
    assert not owned(aldric, "Disposable Lucky Charm")
    gm.do(advance, 22 * HOUR - 1)
    assert charms.rerolls_left(group.loaded(aldric)) == 0
    gm.do(advance, 1)
    assert charms.rerolls_left(group.loaded(aldric)) == 1


def test_a_home_stone_waits_for_consent_and_then_rests_a_day(gm, player, friend, aldric, borin, sefa):
    stone = give(gm, aldric, tnt.Item("Home Stone", power=1))
    assert "leads nowhere" in player.post("use_stone", stone).content.decode()
    player.post("set_destination", stone, destination="Nurg")
    (stone,) = owned(aldric, "Home Stone")
    assert "takes 2" in player.post("use_stone", stone, companions=[borin.pk, sefa.pk]).content.decode()
    player.post("use_stone", stone, companions=[sefa.pk])
    assert "Touch it" in friend.get("table").content.decode()
    assert player.post("answer_stone", stone, sefa, goes="on").status_code == 403
    assert (
        f"{aldric} and {sefa} to Nurg" in friend.post("answer_stone", stone, sefa, goes="on").content.decode()
    )
    gm.do(advance, DAY - 1)
    assert "resting" in player.post("use_stone", stone).content.decode()
    gm.do(advance, 1)
    assert player.post("use_stone", stone).status_code == 200


def test_only_a_higher_enhancement_is_put_on(group, gm, player):
    hero = group.hero("aldric", gold=300_00, items=(tnt.Item("Dagger", tnt.Where.WIELDED),))
    (dagger,) = owned(hero, "Dagger")
    assert player.post("enhance_item", dagger, item=dagger.pk, source=0, power=2).status_code == 200
    assert player.post("enhance_item", dagger, item=dagger.pk, source=0, power=1).status_code == 422
    rune = give(gm, hero, tnt.Item("Weapon Enhancement", power=3))
    player.post("enhance_item", rune, item=dagger.pk, source=rune.pk)
    after = group.loaded(hero).hero
    assert ([item.label for item in after.items], after.gold) == (["Dagger +3"], 200_00)
