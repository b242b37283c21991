"""Where powers meet items, other powers and the GM's overruling."""

from dataclasses import replace

import pytest

from campaign.clock import advance
from characters.gear import actions as gear, gifts
from characters.harm import actions as harm, death
from characters.harm.effects import end_effect
from characters.models import Character, Effect, PendingRoll
from characters.models.requests import ChangeRequest
from combat.fights.actions import start_fight
from magic.casting import actions as casting
from magic.casting.begin import Intent
from magic.items import disguises
from magic.models import Casting
from rules import tnt
from rules.tnt.powers.casting import costs
from tests.cast import sample
from tests.combat.scene import places
from tests.magic.casting.test_casting import SCORES, asked, done, ess, refused, under
from tests.magic.finds import give, owned
from tests.magic.outcomes.test_powers import BOOK, Scene


@pytest.fixture
def wizard(group):
    return group.hero("aldric", character_class="Wizard", attributes=SCORES, items=(), lost={}, gold=500_00)


@pytest.fixture
def borin(group):
    return group.hero("borin", group.friend)


@pytest.mark.parametrize(("faces", "left"), [("1 2", ["Lock"]), ("6 6 6 6 6 5", [])])
def test_unlock_opens_a_lock_spell_on_a_save_against_its_casters_int(group, wizard, faces, left):
    done(group.player.post("cast", wizard, power="Lock", words="The crypt"))
    assert "The crypt" in group.player.get("cast", wizard, power="Unlock").text
    done(group.player.post("cast", wizard, power="Unlock", effect=Effect.objects.get().pk))
    roll = PendingRoll.objects.get()
    assert (roll.attribute, roll.target) == ("INT", 16)
    done(group.player.post("answer_save", roll, faces=faces))
    assert under(group, wizard) == left


def test_an_enchantment_follows_its_own_dagger_to_a_new_owner(group):
    at = Scene(group)
    spare = give(at.gm, at.ally, tnt.Item("Dagger"))
    plain = at.view(at.ally).melee.adds.value
    at.cast(at.ally, name="Enchant", item=spare.pk)
    assert at.view(at.ally).melee.adds.value == plain
    heir = group.hero("borin", attributes=SCORES, items=())
    at.gm.do(gifts.give_item, at.ally, spare, 1, heir)
    at.gm.do(gear.place_item, heir, owned(heir, "Dagger")[0], "wielded")
    enchanted = at.view(heir).melee.adds.value
    assert (under(group, at.ally), under(group, heir)) == ([], ["Enchant (Dagger)"])
    at.gm.do(advance, 600)
    assert (enchanted - at.view(heir).melee.adds.value, owned(heir, "Dagger")[0].mark) == (12, None)


def test_an_enchanted_bow_helps_shots_and_not_blows(group):
    at, bow = Scene(group), BOOK.wares(tnt.RangedWeapon)[0].name
    hero = group.hero("borin", attributes=SCORES, items=(tnt.Item(bow, tnt.Where.WIELDED),))
    before = at.view(hero)
    at.cast(hero, name="Enchant", item=owned(hero, bow)[0].pk)
    after = at.view(hero)
    assert (after.missile.roll.adds.value - before.missile.roll.adds.value, after.melee) == (12, before.melee)


@pytest.mark.parametrize(
    ("weapon", "act"), [("Longbow", "shoot"), ("Javelin", "shoot"), ("Javelin", "fight")]
)
def test_an_enchantment_counts_in_the_round(group, weapon, act):
    at, quiver = Scene(group), BOOK.wares(tnt.Ammunition)[0].name
    hero = group.hero(
        "borin", attributes=SCORES, items=(tnt.Item(weapon, tnt.Where.WIELDED), tnt.Item(quiver))
    )
    at.cast(hero, name="Enchant", item=owned(hero, weapon)[0].pk)
    fight = at.gm.do(start_fight, [hero], "Rat 5")
    done(at.gm.post("declare", fight, hero, act=act))
    done(at.gm.post("roll_round", fight, 1))
    lines = places(at.gm)["Borin"].numbers.roll.total.lines
    assert [line.amount for line in lines if line.applied and "Enchant" in line.source] == [12]


@pytest.mark.parametrize("banished", [False, True])
def test_a_summoned_creature_leaves_what_it_carried(group, banished):
    at = Scene(group)
    at.cast(name="Summon", strength=1)
    bond = Effect.objects.get(part="summon")
    servant = Character.objects.get(pk=bond.character_id)
    at.gm.do(disguises.give_disguised, servant, tnt.Item("Amulet", attribute="STR", power=1))
    if banished:
        at.cast(servant, name="Banish")
    else:
        at.gm.do(end_effect, bond)
    assert len(owned(at.caster, "Unidentified amulet")) == 1


def test_enhancing_an_unidentified_weapon_changes_what_it_really_is(group, wizard):
    group.gm.do(disguises.give_disguised, wizard, tnt.Item("Broadsword", plus=1), tnt.Item("Dagger"))
    (blade,) = owned(wizard, "Dagger")
    done(group.player.post("enhance_item", blade, item=blade.pk, source=0, power=2))
    group.gm.do(disguises.reveal, owned(wizard, "Dagger")[0])
    assert [item.label for item in group.loaded(wizard).hero.items] == ["Broadsword +2"]


@pytest.mark.parametrize(("dies", "effects"), [(False, ["Transmute"]), (True, [])])
def test_an_overrule_waives_one_rule_and_not_those_broken_later(group, borin, dies, effects):
    group.gm.do(casting.cast, borin, Intent("Transmute"), overrule="A scroll")
    if dies:
        group.gm.do(harm.hurt, borin, 100)
        group.gm.do(death.confirm_death, borin)
    group.gm.do(advance, Casting.objects.get().ends - group.gm.seat.now)
    assert under(group, borin) == effects
    assert ("comes to nothing" in " ".join(group.gm.reads())) == dies


def test_a_leader_who_goes_on_without_a_helper_pays_it_all(group, wizard, borin):
    spare = ess(group, borin)
    done(group.player.post("cast", wizard, power="Transmute", strength=2, helpers=[borin.pk]))
    assert group.friend.post("press_on", asked().casting).status_code in (403, 404)
    done(group.player.post("press_on", Casting.objects.get()))
    done(group.gm.post("finish_ritual", Casting.objects.get()))
    assert (ess(group, wizard), ess(group, borin)) == (8, spare)


def test_a_self_destructive_command_doubles_the_score_that_saves(group, wizard, borin):
    done(group.player.post("cast", wizard, power="Command", at=borin.pk, self_destructive="on"))
    done(group.friend.post("answer_save", PendingRoll.objects.get(), faces="1 3"))
    assert "INT doubled" in str(group.friend.last_event().lines)


def test_an_order_halves_and_doubles_costs(group, wizard):
    group.gm.post("new_order", name="The Lodge", cheap=["Light"], dear=["Wall"])
    group.player.post("follow_order", "The Lodge", character=wizard.pk)
    done(group.player.post("cast", wizard, power="Light"))
    assert ess(group, wizard) == 11
    done(group.player.post("cast", wizard, power="Wall"))
    assert ess(group, wizard) == 7


def test_a_class_that_has_left_the_book_casts_nothing():
    assert costs(replace(sample("aldric"), character_class="Bard"), BOOK) == {}


def test_points_left_are_shown_and_a_wrong_allocation_spends_nothing(group):
    cleric = group.hero("aldric", character_class="Cleric", god="The Virgin", attributes=SCORES, items=())
    blessing = {"power": "Blessing", "targets": cleric.pk, "STR": 5}
    assert "7 of 12 points left" in group.player.get("cast", cleric, preview=1, **blessing).text
    assert "exactly 12" in refused(group.player, "cast", cleric, **blessing)
    assert "not dead" in refused(group.player, "cast", cleric, power="Resurrection", at=cleric.pk)


def test_undo_takes_back_an_enchanted_gift(group, borin):
    at = Scene(group)
    at.cast(at.ally, name="Enchant", item=owned(at.ally, "Dagger")[0].pk)
    at.gm.do(gifts.give_item, at.ally, owned(at.ally, "Dagger")[0], 1, borin)
    at.gm.undo()
    assert (under(group, at.ally), under(group, borin)) == (["Enchant (Dagger)"], [])


def test_no_page_of_magic_gives_an_unidentified_weapon_away(group, wizard):
    player = group.player
    group.gm.do(disguises.give_disguised, wizard, tnt.Item("Dagger", plus=17))
    (blade,) = owned(wizard, "Dagger")
    seen = [player.get("cast", wizard, power=name) for name in ("Enchant", "Store")]
    seen += [player.get("enhance_item", blade), player.get("sell", blade)]
    seen += [player.post("cast", wizard, power="Store", item=blade.pk)]
    seen += [player.get(route, wizard) for route in ("sheet", "sheet_magic", "sheet_history")]
    seen += [player.get("download_character", wizard), player.get("table"), player.get("log")]
    assert {page.status_code for page in seen} == {200}
    assert not [page.request["PATH_INFO"] for page in seen if b"Dagger +17" in page.content]
    assert "Dagger +17" in group.gm.get("sheet", wizard).text


def test_a_character_who_awaits_approval_casts_nothing(group, wizard):
    def hold(act, who):
        ChangeRequest(character=who, change={"arrival": True}).save()
        act.say("edit", f"{who} waits for approval.")

    group.gm.do(hold, wizard)
    assert "approval" in refused(group.player, "cast", wizard, power="Light")
