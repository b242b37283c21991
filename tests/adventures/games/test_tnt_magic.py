from dataclasses import replace

import pytest

from characters.access import items_in, pending_rolls
from characters.models import Character, Effect
from magic.models import Casting
from rules import tnt
from rules.tnt.entries import Poison
from rules.tnt.powers.rulings import needs_a_gm
from tests.adventures.delving import accepted, refusal
from tests.adventures.games.fighting import BORIN, TANK, caster, fighting, on_the_page, order, shown, told
from tests.adventures.narrator.playing import choose, hero, offered, place, solo, started
from tests.cast import game_tables

BOOK = tnt.standard_book()
CELLAR = """# Cellar

## A

- [[B|Loose brick]] {secret}
- [[C|Stairs]]

## B

> The vault.

## C

{harm 100}

- [[A|Down]]
"""
EVIL_GOD = next(god.name for god in BOOK.gods if god.list == "evil")
DAGGER = tnt.Item("Dagger", tnt.Where.WIELDED)


def cast(me, power, **more):
    return me.post("cast", hero(me), power=power, **more)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["spells", "good", "evil"])
def test_every_printed_power_is_settled_or_else_refused_with_nothing_paid(player, kind):
    mage = caster("Wizard" if kind == "spells" else "Cleric", items=[DAGGER, tnt.Item("Torch")], ESS=900)
    mage = replace(mage, god=EVIL_GOD) if kind == "evil" else mage
    me, done = started(player.user, CELLAR, mage, replace(TANK, lost={"CON": 900})), set()
    for power in (each for each in BOOK.powers if kind in each.lists):
        accepted(me.get("cast", hero(me), power=power.name))
        given = {"words": "a rope", "size": "grow", "name": "Imp", "STR": 12, "even_if_idle": "on"}
        given |= {"item": items_in([hero(me).purse_id])[0].pk, "effect": -1}
        given |= {"DEX": -6, "STR": 6} if power.part("rearrange") else {}
        given |= {"targets": hero(me, 1).pk} if power.targets != "none" and not power.on_dead else {}
        before, answer = game_tables(), cast(me, power.name, **given)
        if answer.status_code != 200:
            assert refusal(answer) and game_tables() == before
            continue
        done.add(power.name)
        while roll := pending_rolls(me.seat).first():
            accepted(me.post("answer_save", roll))
        assert "GM" not in " ".join(me.reads()), power.name
        assert not Casting.objects.exists() and not Effect.objects.filter(part="question").exists()
        assert (place(me), solo(me).stage) == ("A", "way")
    assert "vault" not in accepted(me.get("solo")).content.decode()
    assert len(done) >= 7 and not any(needs_a_gm(BOOK.powers[name]) for name in done)


def test_detect_finds_a_secret_way(player):
    me = started(player.user, CELLAR, caster())
    assert "Loose brick" not in [each.wording for each in offered(me)]
    accepted(cast(me, "Detect", words="doors"))
    assert "Loose brick" in [each.wording for each in offered(me)]


def test_what_needs_a_gm_is_refused_with_the_reason(player):
    stone = tnt.Item("Home Stone", power=1, destination="Home")
    me = started(player.user, CELLAR, caster(items=[stone]))
    assert "Only a GM could say" in refusal(cast(me, "Wall"))
    assert "only for escaping a fight" in refusal(cast(me, "Teleport", words="the vault"))
    assert "only for escaping a fight" in refusal(me.post("use_stone", items_in([hero(me).purse_id])[0]))


def test_a_lone_caster_is_warned_that_the_last_of_their_essence_is_death(player):
    me = started(player.user, CELLAR, caster(ESS=4))
    assert "ends in death" in refusal(cast(me, "Light"))


@pytest.mark.slow
def test_teleport_escapes_a_fight(player):
    me = fighting(player.user, "statue 1", caster(items=[tnt.Item("Mail", tnt.Where.WORN)], STR=30))
    accepted(me.post("declare_spell", on_the_page(me)["fight"], hero(me), power="Teleport", words="away"))
    assert solo(me).ending == "fled"


@pytest.mark.slow
def test_a_summoned_servant_fights_beside_its_caster_who_keeps_only_one(player):
    me = started(
        player.user, "# T\n\n## A\n\n- [[B|In]]\n\n## B\n\n{fight giant 900}\n\n- [[A]]", caster(CON=9000)
    )
    accepted(cast(me, "Summon", name="Imp"))
    assert "one servant at a time" in refusal(cast(me, "Summon", name="Imp"))
    choose(me, "In")
    assert [each.name for each in shown(me).party] == ["Mira", "Imp"]
    accepted(order(me, "flee"))
    assert (place(me), Character.objects.get(name="Imp").dismissed) == ("A", True)
    accepted(cast(me, "Summon", name="Imp"))


@pytest.mark.slow
def test_a_companion_raises_the_dead(player):
    me = started(player.user, CELLAR, caster("Cleric", CON=500, CHA=3, ESS=30), replace(BORIN, xp=5000))
    choose(me, "Stairs")
    borin = Character.objects.get(campaign=me.campaign, name="Borin")
    assert borin.dead, told(me)
    accepted(cast(me, "Resurrection", targets=borin.pk))
    assert hero(me, 1) == borin


@pytest.mark.slow
@pytest.mark.parametrize("means", ["stone", "portal"])
def test_a_home_stone_or_a_portal_escapes_a_fight(player, means):
    kit = [tnt.Item("Home Stone", power=1), tnt.Item("Mail", tnt.Where.WORN)]
    me = fighting(player.user, "statue 1", caster(items=kit, STR=30))
    fight, stone = on_the_page(me)["fight"], items_in([hero(me).purse_id])[0]
    if means == "stone":
        accepted(me.post("set_destination", stone, destination="Home"))
        stone = next(each for each in items_in([hero(me).purse_id]) if each.destination)
        accepted(me.post("declare", fight, hero(me), act="stone", stone=stone.pk))
    else:
        accepted(me.post("declare_spell", fight, hero(me), power="Portal", words="Home"))
        portal = Effect.objects.get(part="portal")
        assert me.url("step_through", portal) in me.get("solo").content.decode()
        accepted(me.post("step_through", portal, who=hero(me).pk))
    assert solo(me).ending == "fled"


@pytest.mark.slow
def test_poison_is_put_on_in_one_round_and_goes_into_a_foe_in_the_next(player):
    dose = tnt.Item(BOOK.wares(Poison)[0].name)
    me = fighting(player.user, "wall 1, CON MR 900", replace(TANK, items=(*TANK.items, dose)))
    vial = next(each for each in items_in([hero(me).purse_id]) if each.name == dose.item)
    accepted(me.post("coat_weapon", hero(me), dose=vial.pk, attribute="CON"))
    accepted(order(me, "fight"))
    assert "goes into Wall" in told(me)
