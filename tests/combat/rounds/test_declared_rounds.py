from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.engine.refusal import Refusal
from characters.harm.actions import hurt
from characters.harm.effects import add_effect
from characters.harm.hazards import ignite
from characters.harm.poison import coat_weapon
from characters.models import Effect, Item
from combat.fights import melees
from combat.fights.actions import add_foes, start_fight
from combat.fights.endings import end_fight
from combat.models import Fight
from combat.rounds import declarations, roll as rounds
from combat.rounds.apply import apply_round
from combat.rounds.runs import run_rounds
from magic.casting.begin import Intent
from magic.crafting.actions import craft
from rules import tnt
from rules.tnt.combat import CombatAction, Declaration
from tests.cast import game_tables, sample
from tests.combat.field import apply, lost, now, owned, play, row, says, throw, total, who

WIELDED, WORN = tnt.Where.WIELDED, tnt.Where.WORN
SNIPING = Declaration(CombatAction.SHOOT, stay_out=True)
CHARM = tnt.Item("Disposable Lucky Charm", WORN, power=1)


def borin_with(group, *items):
    return group.hero("borin", items=(*sample("borin").items, *items))


def item(name):
    return Item.objects.get(name=name)


@pytest.fixture
def wizard(group):
    scores = {"STR": 10, "DEX": 10, "CON": 30, "INT": 16, "LUC": 10, "CHA": 10, "ESS": 12}
    return group.hero("borin", character_class="Wizard", attributes=scores, items=())


@pytest.fixture
def archer(group):
    return group.hero("sefa", items=(tnt.Item("Shortbow", WIELDED), tnt.Item("Arrows", WORN, 2)))


def test_players_declare_at_once_and_undo_their_own(gm, player, friend, fight):
    says(player, "Borin", stunt=True)
    his = player.last_event()
    says(friend, "Sefa", defend=True)
    player.undo(his)
    assert (row("Borin").ready, row("Borin").declaration) == (False, {})
    assert (row("Sefa").ready, row("Sefa").declaration) == (True, {"defend": True})
    with pytest.raises(PermissionDenied):
        says(player, "Sefa", flee=True)
    throw(gm)
    with pytest.raises(Refusal, match="Only the GM"):
        says(friend, "Sefa")


def test_a_player_cannot_shake_off_surprise(gm, player, fight):
    says(gm, "Borin", surprised=True)
    says(player, "Borin", defend=True)
    throw(gm)
    assert total(gm, "Borin") == 0
    apply(gm)
    assert row("Borin").declaration == {"defend": True}


def test_a_stunt_doubles_the_adds_and_halves_them_next_round(gm, player, borin):
    gm.do(start_fight, [borin], "Troll 10/500")
    says(player, "Borin", stunt=True)
    throw(gm, party=range(1, 7))
    assert total(gm, "Borin") == 45
    apply(gm)
    with pytest.raises(Refusal, match="stunted last round"):
        says(player, "Borin", stunt=True)
    throw(gm, party=range(1, 7))
    assert total(gm, "Borin") == 27


def test_an_archer_spends_arrows_and_recovers_some_after_a_win(gm, archer):
    fight = gm.do(start_fight, [archer], "Troll 10/500")
    says(gm, "Sefa", act="shoot")
    assert gm.do(run_rounds, fight, 10) == 2
    assert (owned("Sefa", "Arrows"), row("Sefa").declaration) == (0, {})
    gm.do(end_fight, fight, "won", faces="5 4")
    assert owned("Sefa", "Arrows") == 1


def test_a_thrown_dagger_leaves_the_belt_and_is_picked_up(gm, borin):
    fight = gm.do(start_fight, [borin], "Rat 1")
    says(gm, "Borin", act="shoot", weapon="Dagger")
    play(gm)
    assert owned("Borin", "Dagger") == 0
    gm.do(end_fight, fight)
    assert owned("Borin", "Dagger") == 1


def test_a_coating_goes_into_the_chosen_foe(group, gm):
    borin = borin_with(group, tnt.Item("Poison 1d"))
    gm.do(coat_weapon, borin, item("Poison 1d"))
    gm.do(start_fight, [borin], "Ann 2/99, Bob 2/99")
    says(gm, "Borin", poison_target=row("Bob").pk)
    play(gm, foes=(1,), party=(1, 2, 1, 2, 1, 3), then="4")
    assert (lost("Ann"), lost("Bob")) == (9, 13)
    assert not Effect.objects.filter(kind="coating")


def test_a_potion_takes_the_round(group, gm, player):
    borin = borin_with(group, tnt.Item("Restorative Potion", attribute="CON", power=1))
    gm.do(hurt, borin, 6)
    gm.do(start_fight, [borin], "Rat 1")
    potion = item("Restorative Potion")
    assert player.post("drink_item", potion, potion=potion.pk, drinker=borin.pk).status_code == 200
    assert (lost("Borin"), owned("Borin", "Restorative Potion")) == (6, 1)
    play(gm, then="5")
    assert (lost("Borin"), lost("Rat"), owned("Borin", "Restorative Potion")) == (1, 0, 0)
    assert row("Borin").declaration == {}


def test_only_a_gm_can_have_a_potion_drunk_outside_the_round(group, gm, player):
    borin = borin_with(group, tnt.Item("Restorative Potion", attribute="CON", power=1))
    gm.do(start_fight, [borin], "Rat 1")
    for person, left in ((player, 1), (gm, 0)):
        answer = person.post("drink_potion", borin, potion=item("Restorative Potion").pk, at_once="on")
        assert (answer.status_code, owned("Borin", "Restorative Potion")) == (200, left)


def test_a_home_stone_takes_those_who_keep_still(group, gm, player, aldric, sefa):
    borin = borin_with(group, tnt.Item("Home Stone", WORN, power=2, destination="Khazan"))
    gm.do(start_fight, [borin, aldric, sefa], "Troll 1/500")
    player.do(declarations.declare_stone, row("Borin"), item("Home Stone"), [aldric, sefa])
    says(player, "Aldric", act="nothing")
    play(gm)
    assert [row(name).left for name in ("Borin", "Aldric", "Sefa")] == ["teleported", "teleported", ""]


@pytest.mark.parametrize(("faces", "burnt"), [("6 5", 0), ("1 2 4", 4)])
def test_putting_out_a_fire_takes_the_round(gm, player, aldric, borin, faces, burnt):
    gm.do(start_fight, [aldric, borin], "Troll 1/500")
    gm.do(ignite, borin)
    assert player.post("put_out", borin, helper=aldric.pk).status_code == 200
    play(gm, then=faces)
    assert (lost("Borin"), Effect.objects.count()) == (burnt, bool(burnt))


def test_cast_declares_a_magic_missile_that_hurts_though_the_side_loses(gm, player, wizard):
    gm.do(start_fight, [wizard], "Orc 20/40")
    assert player.post("cast", wizard, power="Magic Missile", targets=[who("Orc").pk]).status_code == 200
    assert (lost("Orc"), lost("Borin", "ESS")) == (0, 0)
    play(gm, foes=(5, 6))
    assert (lost("Orc"), lost("Borin"), lost("Borin", "ESS")) == (16, 5, 2)


def test_a_caster_who_can_no_longer_pay_does_not_hold_up_the_round(gm, wizard):
    gm.do(start_fight, [wizard], "Orc 20/40")
    gm.do(declarations.declare_spell, row("Borin"), Intent("Magic Missile"), [who("Orc")])
    gm.do(hurt, wizard, 9, "ESS")
    gm.do(rounds.roll_round, Fight.objects.get(), faces="1 1 2")
    apply(gm)
    assert (lost("Orc"), lost("Borin", "ESS")) == (0, 9)
    assert any("comes to nothing" in line and line.endswith("Borin now fights.") for line in gm.reads())


@pytest.mark.parametrize("costs", [True, False])
def test_a_wound_interrupts_a_spell(gm, wizard, costs):
    def house(act):
        act.campaign.options.house_rules = {"interrupted_spell_costs": costs}
        act.campaign.options.save()
        act.say("house", "A house rule changes.")

    gm.do(house)
    gm.do(start_fight, [wizard], "Orc 20")
    gm.do(declarations.declare_spell, row("Borin"), Intent("Magical Armour"), [wizard])
    play(gm)
    assert (lost("Borin"), bool(lost("Borin", "ESS")), Effect.objects.count()) == (13, costs, 0)


def test_a_loss_ruled_away_saves_the_spell(gm, wizard):
    fight = gm.do(start_fight, [wizard], "Orc 20")
    gm.do(declarations.declare_spell, row("Borin"), Intent("Magical Armour"), [wizard])
    throw(gm)
    gm.do(rounds.edit_losses, fight, {wizard: 0})
    apply(gm)
    assert (lost("Borin"), Effect.objects.get().name) == (0, "Magical Armour")


def test_a_monsters_command_is_saved_against_and_holds_for_the_next_round(gm, borin):
    gm.do(start_fight, [borin], "Hag 90")
    gm.do(declarations.declare_spell, row("Hag"), Intent("Command"), [borin], overrule="She is a witch")
    says(gm, "Borin", act="nothing")
    before = game_tables()
    play(gm, then="1 1")
    applied = gm.last_event()
    assert now(gm).fighters[row("Borin").pk].conditions == {"commanded"}
    gm.undo(applied)
    assert game_tables() == before


def test_attacking_ends_conceal_and_being_hit_ends_confusion(gm, borin):
    gm.do(start_fight, [borin], "Troll 20/500")
    for character, state in ((borin, "concealed"), (who("Troll"), "confused")):
        gm.do(
            lambda act, each, state=state: add_effect(
                act, Effect(character=each, name=state, condition=state)
            ),
            character,
        )
    play(gm)
    assert (lost("Troll"), Effect.objects.count()) == (21, 0)


def test_a_grapple_pins_and_then_squeezes(group, gm):
    gm.do(start_fight, [group.hero("borin", items=())], "Imp 1/50")
    says(gm, "Borin", act="grapple", targets=[row("Imp").pk])
    play(gm)
    assert (lost("Imp"), row("Borin").declaration, row("Imp").declaration) == (
        0,
        {"act": "hold"},
        {"act": "escape"},
    )
    gm.do(rounds.roll_round, Fight.objects.get(), faces="5 6 1 2")
    apply(gm)
    assert lost("Imp") == 2


def test_the_subdued_and_the_fled_are_out_of_the_fight(gm, borin):
    gm.do(start_fight, [borin], "Rat 2, Imp 2/50")
    says(gm, "Borin", subdue=True)
    says(gm, "Imp", flee=True)
    play(gm, party=(5, 6))
    assert (lost("Rat"), row("Rat").left, row("Imp").left, now(gm).beaten) == (1, "subdued", "fled", ["foes"])


def test_a_split_fight_has_its_own_damage_and_one_clock(gm, borin, sefa):
    fight = gm.do(start_fight, [borin, sefa], "Rat 1/50, Ogre 20")
    gm.do(melees.split, fight, [sefa, who("Ogre")])
    gm.do(rounds.type_total, row("Sefa"), 10)
    gm.do(rounds.type_total, row("Ogre"), 30)
    before = gm.seat.now
    gm.do(rounds.roll_round, fight, faces="1 2 1 2 1 2 1")
    apply(gm)
    assert [lost(name) for name in ("Sefa", "Borin", "Ogre", "Rat")] == [13, 0, 0, 20]
    assert gm.seat.now - before == 10


def test_a_charm_rerolls_once_and_undoes_with_the_round(group, gm, player):
    fight = gm.do(start_fight, [borin_with(group, CHARM)], "Troll 10/500")
    before = game_tables()
    throw(gm)
    player.do(rounds.use_charm, row("Borin"), faces="6 5 6 5 6 5")
    assert (total(gm, "Borin"), owned("Borin", CHARM.item)) == (45, 0)
    with pytest.raises(Refusal, match="no re-roll on offer"):
        player.do(rounds.use_charm, row("Borin"))
    apply(gm)
    gm.undo()
    assert game_tables() == before
    gm.do(rounds.roll_round, fight, keep_dice=True)
    assert (total(gm, "Borin"), owned("Borin", CHARM.item), row("Borin").offer) == (45, 0, False)


def test_apply_closes_an_unanswered_offer(group, gm):
    gm.do(start_fight, [borin_with(group, CHARM)], "Troll 10/500")
    throw(gm)
    assert row("Borin").offer
    apply(gm)
    assert (row("Borin").offer, owned("Borin", CHARM.item)) == (False, 1)


def test_after_an_undo_a_declaration_is_corrected_and_the_dice_kept(gm, borin):
    fight = gm.do(start_fight, [borin], "Troll 10/500")
    play(gm)
    with pytest.raises(Refusal, match="no undone roll"):
        gm.do(rounds.roll_round, fight, keep_dice=True)
    play(gm, party=range(1, 7), foes=(4,))
    gm.undo()
    says(gm, "Borin", stunt=True)
    gm.do(rounds.roll_round, fight, keep_dice=True)
    assert (total(gm, "Borin"), total(gm, "Troll")) == (45, 9)


def test_a_run_stops_when_someone_falls_and_undoes_as_one(gm, borin):
    fight = gm.do(start_fight, [borin], "Troll 2/120")
    before, clock = game_tables(), gm.seat.now
    fought = gm.do(run_rounds, fight, 50)
    assert 1 < fought < 10
    assert (now(gm).beaten, gm.seat.now - clock) == (["foes"], 10 * fought)
    gm.undo()
    assert game_tables() == before
    assert gm.do(run_rounds, fight, 1) == 1
    with pytest.raises(Refusal, match="1 to 100"):
        gm.do(run_rounds, fight, 101)


def test_a_run_stops_for_a_charm_that_could_help(group, gm):
    fight = gm.do(start_fight, [borin_with(group, CHARM)], "Giant 300")
    assert gm.do(run_rounds, fight, 5) == 0
    assert (row("Borin").offer, lost("Borin")) == (True, 0)


def test_a_run_that_begins_with_a_rolled_round_still_stops_for_a_charm(group, gm):
    fight = gm.do(start_fight, [borin_with(group, CHARM)], "Giant 300")
    gm.do(rounds.type_total, row("Giant"), 0)
    gm.do(rounds.roll_round, fight)
    assert gm.do(run_rounds, fight, 5) == 1
    assert (row("Borin").offer, lost("Borin")) == (True, 0)


def test_only_a_gm_casts_outside_the_round_and_nobody_crafts(gm, player, wizard):
    gm.do(start_fight, [wizard], "Orc 20/40")
    missile = {"power": "Magic Missile", "targets": [who("Orc").pk], "at_once": "on"}
    player.post("cast", wizard, **missile)
    assert lost("Orc") == 0
    gm.post("cast", wizard, **missile)
    assert lost("Orc") == 16
    with pytest.raises(Refusal, match="Crafting has to wait"):
        player.do(craft, wizard, tnt.Item("Restorative Potion", attribute="CON", power=1))


def test_a_full_sheet_fights_for_the_foes_beside_an_archer_who_stays_out(gm, borin, sefa):
    fight = gm.do(start_fight, [borin, sefa], "Orc 20")
    gm.do(melees.change_sides, fight, [sefa])
    gm.do(declarations.declare, row("Orc"), SNIPING, overrule="It has a bow")
    gm.do(rounds.type_total, row("Borin"), 36)
    gm.do(rounds.roll_round, fight, faces="1 2 1 2 1 1 2")
    assert (total(gm, "Sefa"), total(gm, "Orc")) == (20, 6)
    apply(gm)
    assert (lost("Sefa"), lost("Orc")) == (3, 0)


@pytest.mark.parametrize(("shown", "name", "dice"), [("hidden", 0, 0), ("named", 1, 0), ("full", 1, 1)])
def test_the_log_tells_players_only_what_they_may_know(gm, player, borin, shown, name, dice):
    fight = gm.do(start_fight, [borin], "Rat 1/50")
    gm.do(add_foes, fight, "Lurker 20/99", shown)
    says(gm, "Lurker", flee=True)
    says(gm, "Borin", act="shoot", weapon="Dagger", poison_target=row("Lurker").pk)
    play(gm, party=(5, 6))
    log = "\n".join(player.reads())
    assert ("Lurker" in log, "Lurker: 2d+10" in log, "running away" in log) == (name, dice, dice)
    assert "Lurker: 2d+10" in gm.reads()


def test_applying_for_two_hundred_takes_a_few_queries_each(gm, borin):
    fight = gm.do(start_fight, [borin], "199 rats 1")
    gm.do(rounds.type_total, row("Borin"), 5000)
    gm.do(rounds.roll_round, fight)
    with CaptureQueriesContext(connection) as queries:
        apply(gm)
    assert now(gm).beaten == ["foes"]
    assert len(queries) < 5 * 200


@pytest.mark.django_db(transaction=True)
def test_two_gms_who_apply_in_the_same_instant_apply_once(gm, borin):
    fight = gm.do(start_fight, [borin], "Troll 10/500")
    throw(gm)
    gate = Barrier(2)

    def press(_):
        gate.wait()
        try:
            return gm.do(apply_round, fight) is None
        except Refusal:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(press, range(2))) == [False, True]
    assert (lost("Troll"), Fight.objects.get().round) == (15, 2)
