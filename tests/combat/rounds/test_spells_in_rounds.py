"""Where a spell meets the rest of its round."""

import pytest

from campaign.engine.refusal import Refusal
from characters.gear.actions import throw_away
from characters.harm.actions import hurt
from characters.harm.hazards import ignite
from characters.harm.poison import coat_weapon, poison
from characters.models import Effect, Item, PendingRoll
from combat.fights.actions import add_foes, bring_in, start_fight
from combat.fights.board import board
from combat.fights.melees import split
from combat.models import Fight
from combat.rounds.declarations import declare_spell
from magic.casting.actions import cast
from magic.casting.begin import Intent
from magic.models import CastParticipant
from magic.own_powers.actions import save_power
from rules import tnt
from rules.tnt.combat import Side
from rules.tnt.powers import Part as PowerPart, Power
from tests.cast import sample
from tests.combat.field import apply, fights, lost, now, rolls, row, says, who
from tests.combat.scene import drawn, places
from tests.magic.casting.test_casting import done, refused

SCORES = {"STR": 10, "DEX": 10, "CON": 30, "INT": 16, "LUC": 10, "CHA": 10, "ESS": 40}


@pytest.fixture
def wizard(group):
    return group.hero("borin", character_class="Wizard", attributes=SCORES, items=())


def invent(gm, *parts, **fields):
    power = Power(
        name="Bolt", description="Made up.", lists=("spells",), parts=parts, save="", hostile=True, **fields
    )
    gm.do(save_power, power)


def casts(person, name, power, *targets, **choices):
    person.do(declare_spell, row(name), Intent(power, choices=choices), list(targets), overrule="Knows it")


def answers(person, target, power, **agrees):
    return person.post(
        "answer_spell", Fight.objects.get(), target, caster=who("Borin").pk, power=power, **agrees
    )


def test_a_damaging_spell_also_stuns_for_the_next_round(gm, player, wizard):
    invent(
        gm, PowerPart(kind="damage", flat=5), PowerPart(kind="condition", condition="stunned"), duration=10
    )
    gm.do(start_fight, [wizard], "Orc 20/40")
    casts(player, "Borin", "Bolt", who("Orc"))
    fights(gm, Orc=5)
    rolls(gm)
    assert (lost("Orc"), now(gm).rolls[row("Orc").pk].plan.idle) == (5, "Stunned")


def test_no_armour_stops_a_piercing_spell_though_it_stops_the_blows_beside_it(
    group, gm, player, wizard, sefa
):
    invent(gm, PowerPart(kind="damage", flat=15, pierces=True))
    gm.do(start_fight, [wizard, sefa], [tnt.Creature("Knight", 20, 99, armour=10)])
    casts(player, "Borin", "Bolt", who("Knight"))
    fights(gm, Sefa=12, Knight=0)
    assert lost("Knight") == 15 + 2


@pytest.mark.parametrize("route", ["declare_spell", "cast"])
def test_a_spell_that_armour_stops_is_warned_of_unless_it_joins_the_total(group, gm, player, wizard, route):
    knight = group.creature("Knight", armour=16, shown="full")
    gm.do(start_fight, [wizard], "Orc 20")
    fight, order = Fight.objects.get(), {"power": "Magic Missile", "targets": [knight.pk]}
    address = (route, wizard) if route == "cast" else (route, fight, wizard)
    assert "armour stops it all" in refused(player, *address, **order)
    done(player.post(*address, **order, even_if_idle="on"))
    gm.do(bring_in, fight, [knight], Side.FOES)
    done(player.post(*address, **order))


def test_a_target_outside_the_fight_is_named_to_those_who_may_know(group, gm, player, wizard):
    knight, spy = group.creature("Knight", shown="full"), group.creature("Spy", shown="hidden")
    gm.do(start_fight, [wizard], "Orc 20")
    casts(gm, "Borin", "Magic Missile", knight, spy)
    assert places(gm)["Borin"].numbers.doing == "casts Magic Missile on Knight and Spy"
    assert places(player)["Borin"].numbers.doing == "casts Magic Missile on Knight and something unseen"
    assert "Spy" not in player.get("table").text


def test_a_spell_whose_target_has_died_is_not_turned_on_another(gm, player, wizard):
    gm.do(start_fight, [wizard], "3 orcs 20")
    casts(player, "Borin", "Magic Missile", who("Orc 2"), who("Orc 3"))
    gm.do(hurt, who("Orc 2"), 20)
    assert places(player)["Borin"].numbers.doing == "casts Magic Missile on Orc 3"
    gm.do(hurt, who("Orc 3"), 20)
    fights(gm, Borin=0)
    assert (lost("Orc 1"), lost("Borin", "ESS")) == (0, 0)


def test_a_round_is_not_applied_with_a_spell_that_can_no_longer_be_paid_for(gm, player, wizard):
    gm.do(start_fight, [wizard], "Orc 20/40")
    casts(player, "Borin", "Magic Missile", who("Orc"))
    rolls(gm)
    gm.do(hurt, wizard, 37, "ESS")
    with pytest.raises(Refusal, match="can no longer cast Magic Missile"):
        apply(gm)


def test_consent_is_asked_at_once_and_the_spell_lands_with_its_round(gm, player, friend, wizard, sefa):
    gm.do(start_fight, [wizard, sefa], "Troll 10/500")
    casts(player, "Borin", "Magical Armour", sefa)
    assert ("Agree" in drawn(friend), "Agree" in drawn(player)) == (True, False)
    assert answers(player, sefa, "Magical Armour", agrees="on").status_code == 403
    assert "no longer offered" in answers(friend, sefa, "Conceal", agrees="on").text
    answers(friend, sefa, "Magical Armour", agrees="on")
    assert board(friend.seat).offers == []
    fights(gm, Troll=0)
    assert (Effect.objects.get().character, CastParticipant.objects.count()) == (sefa, 0)


def test_a_spell_that_is_refused_costs_nothing_and_needs_a_new_choice(gm, player, friend, wizard, sefa):
    gm.do(start_fight, [wizard, sefa], "Troll 10/500")
    casts(player, "Borin", "Magical Armour", sefa)
    answers(friend, sefa, "Magical Armour")
    assert places(player)["Borin"].ready is False
    fights(gm, Troll=0)
    assert (Effect.objects.count(), lost("Borin", "ESS")) == (0, 0)
    told = "Borin's Magical Armour comes to nothing. Nobody has accepted it. Borin now fights."
    assert told in player.reads()


def test_the_next_round_waits_for_an_answer_that_is_still_owed(gm, player, friend, wizard, sefa):
    fight = gm.do(start_fight, [wizard, sefa], "Troll 10/500")
    casts(player, "Borin", "Magical Armour", sefa)
    fights(gm, Troll=0)
    assert "waits for Sefa to answer" in gm.post("roll_round", fight, 2).text
    assert "waits for Sefa to answer" in drawn(gm)
    friend.post("agree_to_casting", CastParticipant.objects.get(character=sefa))
    rolls(gm, Borin=0, Sefa=0, Troll=60)
    assert now(gm).shares[row("Sefa").pk].armour == 7 + 16


def test_a_friend_can_waive_the_save_against_a_declared_spell(group, gm, player, friend, wizard):
    sefa = group.hero("sefa", friend, attributes=SCORES | {"INT": 90})
    gm.do(start_fight, [wizard, sefa], "Troll 10/500")
    casts(player, "Borin", "Alter Size", sefa, size="grow")
    answers(friend, sefa, "Alter Size", agrees="on")
    fights(gm, Troll=0)
    assert (group.loaded(sefa).view.current("STR").value, PendingRoll.objects.count()) == (20, 0)


def test_fire_breaks_a_spell(gm, player, wizard):
    gm.do(start_fight, [wizard], "Orc 20")
    gm.do(ignite, wizard)
    casts(player, "Borin", "Magical Armour", wizard)
    assert "a burn will break the spell" in places(player)["Borin"].numbers.notes
    fights(gm, Orc=0, then="3")
    assert (lost("Borin"), lost("Borin", "ESS"), Effect.objects.get().name) == (3, 2, "Burning")


def test_poison_breaks_a_spell_though_armour_stops_the_blow(group, gm):
    borin = group.hero("borin", items=(*sample("borin").items, tnt.Item("Poison 1d")))
    gm.do(coat_weapon, borin, Item.objects.get(name="Poison 1d"))
    gm.do(start_fight, [borin], [tnt.Creature("Hag", 40, armour=50)])
    casts(gm, "Hag", "Magical Armour", who("Hag"))
    rolls(gm, Borin=20)
    assert "spell interrupted" in places(gm)["Hag"].numbers.notes
    apply(gm, "4")
    assert (lost("Hag"), Effect.objects.filter(name="Magical Armour").count()) == (4, 0)


def test_the_spells_of_a_round_go_off_together(group, gm):
    cleric = group.hero("borin", attributes=SCORES | {"CHA": 90}, items=())
    gm.do(start_fight, [cleric], "Hag 40")
    casts(gm, "Borin", "Blasphemy", who("Hag"))
    casts(gm, "Hag", "Magical Armour", who("Hag"))
    fights(gm)
    assert sorted(Effect.objects.values_list("name", flat=True)) == ["Blasphemy", "Magical Armour"]


def test_no_spell_reaches_one_who_has_run_away(gm, player, wizard):
    gm.do(start_fight, [wizard], "2 orcs 20")
    says(gm, "Orc 2", flee=True)
    fights(gm, **{"Borin": 0, "Orc 1": 0, "Orc 2": 0})
    with pytest.raises(Refusal, match="Orc 2 has left the fight"):
        casts(player, "Borin", "Confusion", who("Orc 2"))


def test_a_player_cannot_change_gear_once_the_dice_are_seen(gm, player, borin, aldric):
    gm.do(start_fight, [borin], "Orc 20")
    rolls(gm)
    with pytest.raises(Refusal, match="The round is rolled"):
        player.do(throw_away, borin, Item.objects.filter(purse=borin.purse_id).first(), 1)
    assert player.post("drop_pack", borin, dropped="on").status_code == 422
    assert player.post("drop_pack", aldric, dropped="on").status_code == 200


@pytest.mark.parametrize("route", ["cast", "declare_spell"])
def test_the_panel_promises_a_spell_halved_only_as_it_will_be(gm, player, wizard, route):
    fight = gm.do(start_fight, [wizard], "Orc 20/40")
    says(gm, "Borin", subdue=True, unready=True)
    ids, fields = [fight, wizard][route == "cast" :], {"power": "Magic Missile", "targets": [who("Orc").pk]}
    assert "It adds 8 (Unready: halved)" in player.get(route, *ids, preview=1, **fields).text
    player.post(route, *ids, **fields)
    fights(gm, Orc=0)
    assert lost("Orc") == 8


def test_a_monsters_own_spells_are_marked_where_it_declares(gm, borin):
    fight = gm.do(start_fight, [borin], [tnt.Creature("Hag", 40, powers=("Wall",))])
    panel = gm.get("declare", fight, who("Hag"))
    assert (panel.context["powers"][0].power.name, panel.text.count("its own")) == ("Wall", 1)


@pytest.mark.parametrize(("aimed", "losses"), [(["Orc 2"], [0, 16]), (["Orc 1", "Orc 2"], [8, 8])])
def test_a_damaging_spell_reaches_a_foe_who_is_being_grappled(group, gm, player, wizard, aimed, losses):
    gm.do(start_fight, [wizard, group.hero("sefa", items=())], "2 orcs 20/200")
    says(gm, "Sefa", act="grapple", targets=[row("Orc 2").pk])
    casts(player, "Borin", "Magic Missile", *map(who, aimed))
    fights(gm, **{"Sefa": 50, "Orc 1": 10, "Orc 2": 1})
    assert [lost("Orc 1"), lost("Orc 2")] == losses


def test_a_caster_who_is_being_grappled_still_reaches_another_foe(gm, player, wizard, sefa):
    gm.do(start_fight, [wizard, sefa], "2 orcs 20/200")
    says(gm, "Orc 1", act="grapple", targets=[row("Borin").pk])
    casts(player, "Borin", "Magic Missile", who("Orc 2"))
    fights(gm, **{"Sefa": 5, "Orc 1": 10, "Orc 2": 5})
    assert [lost("Orc 1"), lost("Orc 2")] == [0, 16]


def test_a_damaging_spell_on_a_friend_or_another_melee_is_cast_like_any_other(gm, player, wizard, aldric):
    fight = gm.do(start_fight, [wizard, aldric], "2 orcs 20/200")
    gm.do(split, fight, [who("Orc 2")])
    fields = {"power": "Magic Missile", "targets": [who("Orc 2").pk]}
    assert "unless a wound breaks it" in player.get("cast", wizard, preview=1, **fields).text
    assert "wound" not in player.get("cast", wizard, preview=1, power="Magic Missile").text
    player.post("cast", wizard, **fields)
    fights(gm, **{"Aldric": 5, "Orc 1": 5})
    assert [lost("Orc 1"), lost("Orc 2")] == [0, 16]


def test_what_the_gm_overruled_in_a_spell_does_not_hold_up_its_round(gm, borin):
    gm.do(start_fight, [borin], "Hag 900")
    casts(gm, "Hag", "Rebuke", borin)
    fights(gm, Borin=0)
    assert Effect.objects.get().condition == "fleeing"
    assert sum("works only on the undead" in line for line in gm.reads()) == 1


@pytest.mark.parametrize("rolled", [False, True])
def test_poison_that_the_gm_deals_in_the_round_breaks_a_spell(gm, player, wizard, rolled):
    gm.do(start_fight, [wizard], "Spider 20")
    gm.do(hurt, wizard, 5)
    casts(player, "Borin", "Magical Armour", wizard)
    assert places(player)["Borin"].numbers.notes == []
    if rolled:
        rolls(gm, Spider=0)
    gm.do(poison, wizard, 1, faces="3")
    assert places(player)["Borin"].numbers.notes == ["spell interrupted"]
    if not rolled:
        rolls(gm, Spider=0)
    apply(gm)
    assert (lost("Borin", "ESS"), Effect.objects.get().name) == (2, "Poisoned")


@pytest.mark.parametrize(("shown", "why"), [("named", "Rat is dead"), ("hidden", "It can no longer be done")])
def test_the_board_asks_again_as_soon_as_a_spell_cannot_be_cast(gm, player, wizard, shown, why):
    fight = gm.do(start_fight, [wizard], "Orc 20")
    gm.do(add_foes, fight, "Rat 1", shown)
    casts(gm, "Borin", "Confusion", who("Rat"))
    gm.do(hurt, who("Rat"), 1)
    mine = places(player)["Borin"]
    assert (mine.ready, mine.numbers.doing, why in mine.numbers.changed) == (False, "fights", True)
    player.post("ready", fight)
    assert (row("Borin").declaration, places(player)["Borin"].ready) == ({}, True)
    assert ("Rat" in " ".join(player.reads())) == (shown == "named")


def test_the_board_shows_a_spell_at_the_size_that_it_now_has(gm, player, wizard):
    gm.do(start_fight, [wizard], "Orc 20")
    casts(player, "Borin", "Magic Missile", who("Orc"))
    gm.do(hurt, wizard, 6, "INT")
    assert (places(player)["Borin"].numbers.plan, places(player)["Borin"].ready) == ("10", True)


def test_a_player_cannot_end_a_spell_once_the_dice_are_seen(gm, player, wizard):
    player.do(cast, wizard, Intent("Alter Size", choices={"size": "shrink"}), [wizard])
    gm.do(start_fight, [wizard], "Orc 20")
    rolls(gm, Orc=0)
    assert "The round is rolled" in player.post("release_power", Effect.objects.get()).text
    apply(gm)
    assert player.post("release_power", Effect.objects.get()).status_code == 200


def test_a_player_cannot_cast_into_a_fight_from_outside_it(gm, player, wizard, sefa):
    gm.do(start_fight, [sefa], "Orc 20")
    with pytest.raises(Refusal, match="Orc is in a fight"):
        player.do(cast, wizard, Intent("Magic Missile"), [who("Orc")])
