import pytest

from campaign.deadlines.planning import MOST_UNWATCHED
from campaign.models import Event
from characters.harm import hazards
from characters.harm.actions import hurt
from characters.saves.actions import SaveRequest
from characters.saves.answers import call_for_save
from combat.fights.actions import start_fight
from combat.models import Fight
from combat.rounds import declarations, spells
from magic.casting.begin import Intent
from rules import tnt
from tests.campaign.deadlines.schedule import done, told, waits
from tests.combat.field import row, says, who

# It takes long to kill, and hurts nobody.
DUMMY = "Dummy 1/900"
BOW = "Shortbow"


@pytest.fixture
def begin(gm, schedule):
    done(gm.post("let_fights_run", on="on"))
    return lambda party, foes=DUMMY: gm.do(start_fight, party, foes)


def state():
    fight = Fight.objects.get()
    return fight.round, fight.rolled


def test_a_round_is_fought_when_the_last_is_ready_and_not_again_once_undone(
    schedule, begin, gm, player, friend, aldric, sefa
):
    fight = begin([aldric, sefa])
    done(player.post("ready", fight))
    schedule.work()
    done(friend.post("ready", fight))
    assert (state(), waits(gm)) == ((1, False), [])
    schedule.work()
    assert (state(), waits(gm)) == ((2, False), [("declaration", "Aldric"), ("declaration", "Sefa")])
    gm.undo()
    schedule.run(hours=100)
    assert state() == (1, False)
    assert "because something in this round was undone" in gm.get("table").text
    done(gm.post("roll_round", fight, 1))
    schedule.run()
    assert (state(), told(gm)) == ((1, True), "Round 1 is rolled. Apply it")


def test_a_fight_has_a_switch_and_a_deadline_of_its_own(schedule, gm, player, aldric):
    fight = gm.do(start_fight, [aldric], DUMMY)
    assert "amount" in gm.post("pace_fight", fight, limit="campaign", amount=6, unit=1).json()["errors"]
    done(gm.post("pace_fight", fight, limit="own", amount=6, unit=1))
    assert "Then the last declaration stands." in player.get("table").text
    schedule.run(hours=6)
    assert (state(), told(gm)) == ((1, False), "All are ready. Roll round 1")
    done(gm.post("pace_fight", fight, runs_itself="on", limit="own", amount=6, unit=1))
    schedule.work()
    schedule.run(hours=600)
    assert state() == (3, False)
    schedule.run(hours=5)
    assert state() == (3, False)


def test_a_deadly_round_is_rolled_and_left_to_the_gm(schedule, begin, gm, player, aldric):
    fight = begin([aldric], "Dragon 500")
    done(player.post("ready", fight))
    schedule.run(hours=100)
    assert (state(), who("Aldric").lost) == ((1, True), aldric.lost)
    assert told(gm) == "Round 1 is rolled. Apply it. It has stopped, because it would leave Aldric dying"
    done(gm.post("apply_round", fight, 1))
    assert state() == (2, False)


def test_it_stops_before_fire_leaves_someone_dying(schedule, group, begin, gm, player, aldric):
    gm.do(hurt, aldric, group.loaded(aldric).view.health.value - 3)
    fight = begin([aldric])
    gm.do(hazards.ignite, aldric)
    for _ in range(3):
        player.post("ready", fight)
        schedule.work()
    assert "because it would leave Aldric dying" in told(gm)
    assert group.loaded(aldric).view.health.value > 0


def test_foes_die_and_the_gm_ends_the_fight(schedule, begin, gm, player, aldric):
    done(player.post("ready", begin([aldric], "Rat 1")))
    schedule.work()
    assert (state(), told(gm)) == ((2, False), "One side is beaten. End the fight")


def test_something_else_needs_a_ruling(schedule, begin, gm, player, aldric):
    begin([aldric])
    says(player, "Aldric", act="other")
    schedule.work()
    assert "because Aldric does something that needs a ruling" in told(gm)


def test_a_narrated_power_needs_a_ruling(schedule, group, begin, gm, player):
    begin([group.hero("borin", character_class="Wizard")])
    gm.do(declarations.declare_spell, row("Borin"), Intent("Wall"), overrule="He has a scroll.")
    schedule.work()
    assert "because Borin's spell needs a ruling" in told(gm)


def test_it_waits_for_a_save_and_then_goes_on(schedule, begin, gm, player, aldric):
    fight = begin([aldric])
    gm.do(call_for_save, [aldric], SaveRequest("DEX", 20))
    done(player.post("ready", fight))
    schedule.work()
    assert "Or it goes on once Aldric answers: Roll a save on DEX" in told(gm)
    done(player.post("answer_save", aldric.pending_rolls.get()))
    schedule.work()
    assert state() == (2, False)


def test_a_charm_holds_the_round_until_its_deadline(schedule, group, begin, gm, player):
    borin = group.hero("borin", items=(tnt.Item("Disposable Lucky Charm", tnt.Where.WORN, power=1),))
    fight = begin([borin], "Troll 400")
    done(gm.post("set_deadline", limit="own", amount=1, unit=24))
    done(player.post("ready", fight))
    schedule.work()
    assert (waits(player), "Spend a lucky charm" in told(gm)) == ([("charm", "Borin")], True)
    assert "Waiting for <bdi>Borin</bdi> to answer." in player.get("table").text
    schedule.run(hours=24)
    assert "Waiting for the GM to apply it." in player.get("table").text
    assert "Borin missed a deadline, so the re-roll is declined." in player.reads()
    assert "it would leave Borin dying" in told(gm)


def test_with_everyone_away_it_stops_after_a_few_rounds_until_a_gm_rolls(schedule, begin, gm, player, aldric):
    done(gm.post("obey_orders", on="on"))
    done(player.post("go_away"))
    fight = begin([aldric])
    schedule.run(hours=100)
    schedule.run(hours=100)
    assert (state(), "with nobody here" in told(gm)) == ((MOST_UNWATCHED + 1, False), True)
    done(gm.post("roll_round", fight, MOST_UNWATCHED + 1))
    done(gm.post("apply_round", fight, MOST_UNWATCHED + 1))
    schedule.run()
    assert state() == (2 * MOST_UNWATCHED + 2, False)


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ({"fight": "repeat", "below": 999}, "Borin's CON is below 999"),
        ({"fight": "shoot"}, "Borin has no missile weapon ready with a shot left"),
    ],
)
def test_orders_end_and_the_player_is_asked(schedule, group, begin, gm, player, orders, why):
    borin = group.hero("borin", items=())
    done(gm.post("obey_orders", on="on"))
    done(player.post("leave_orders", borin, saves="on", **orders))
    begin([borin])
    schedule.work()
    assert f"Borin's standing orders for the fight end, because {why}." in player.reads()
    assert waits(player) == [("declaration", "Borin")]
    assert "fight" not in player.seat.membership.orders[str(borin.pk)]


@pytest.mark.parametrize(("orders", "answer"), [({"spells": "on"}, "will accept"), ({}, "refuses")])
def test_a_friends_spell_is_accepted_on_orders_and_otherwise_refused(
    schedule, group, gm, player, friend, sefa, orders, answer
):
    gm.do(start_fight, [group.hero("borin", character_class="Wizard"), sefa], DUMMY)
    done(gm.post("obey_orders", on="on"))
    done(friend.post("leave_orders", sefa, fight="defend", **orders))
    done(friend.post("go_away"))
    player.do(declarations.declare_spell, row("Borin"), Intent("Magical Armour"), [sefa])
    schedule.work()
    assert f"Sefa {answer} Borin's Magical Armour." in player.reads()
    assert row("Sefa").declaration["defend"]


def test_a_monster_whose_prey_has_gone_seizes_another(schedule, begin, gm, player, aldric, borin):
    fight = begin([aldric, borin])
    says(gm, "Dummy", act="grapple", targets=[row("Aldric").pk])
    gm.do(hurt, aldric, 500)
    done(player.post("ready", fight))
    schedule.work()
    said = [line["text"] for event in Event.objects.filter(actor=None) for line in event.lines]
    assert any(text.startswith("Round 1: Dummy") and "Borin" in text for text in said), said


def test_a_companion_is_not_killed_either(schedule, group, begin, gm):
    dog = group.creature("Dog", mr=4, shown="full")
    begin([dog], "Dragon 500")
    schedule.work()
    assert "because it would kill Dog" in told(gm)


def test_each_of_two_fights_goes_at_its_own_pace(schedule, begin, gm, player, friend, aldric, sefa):
    first, second = begin([aldric]), begin([sefa], "Post 1/900")
    done(gm.post("pace_fight", second, limit="campaign", unit=24))
    done(player.post("ready", first))
    done(friend.post("ready", second))
    schedule.work()
    assert [fight.round for fight in Fight.objects.all()] == [2, 1]


@pytest.mark.parametrize(("arrows", "weapon"), [((), None), ([tnt.Item("Arrows", tnt.Where.WORN, 5)], BOW)])
def test_an_order_to_shoot_throws_no_melee_weapon(schedule, group, gm, player, arrows, weapon):
    arms = (tnt.Item("Heavy Mace", tnt.Where.WIELDED), tnt.Item(BOW, tnt.Where.WORN))
    borin = group.hero("borin", items=(*arms, *arrows))
    done(gm.post("obey_orders", on="on"))
    done(player.post("leave_orders", borin, fight="shoot"))
    gm.do(start_fight, [borin], DUMMY)
    schedule.work()
    assert (row("Borin").declaration.get("weapon"), row("Borin").ready) == (weapon, bool(weapon))


def test_a_round_undone_with_its_declarations_is_the_gms_to_roll(schedule, begin, gm, player, aldric):
    fight = begin([aldric])
    done(player.post("ready", fight))
    declared = gm.last_event()
    schedule.work()
    gm.undo(declared, through=range(1, gm.last_event().number + 1))
    done(player.post("ready", fight))
    schedule.work()
    assert (state(), "was undone" in told(gm)) == ((1, False), True)


def test_a_round_is_undone_at_once_with_what_orders_declared_next(
    schedule, begin, gm, player, friend, aldric, sefa
):
    done(gm.post("obey_orders", on="on"))
    done(friend.post("leave_orders", sefa, fight="fight"))
    done(player.post("ready", begin([aldric, sefa])))
    schedule.work()
    assert (state(), row("Sefa").ready) == ((2, False), True)
    gm.undo(Event.objects.filter(kind="round").latest("number"))
    assert state() == (1, False)


def test_a_board_names_who_owes_a_consent_and_not_a_secret_save(
    schedule, group, begin, gm, player, friend, sefa
):
    fight = begin([group.hero("borin", character_class="Wizard"), sefa])
    player.do(declarations.declare_spell, row("Borin"), Intent("Magical Armour"), [sefa])
    done(friend.post("ready", fight))
    assert "Waiting for <bdi>Sefa</bdi> to answer." in player.get("table").text
    gm.do(call_for_save, [sefa], SaveRequest("DEX", 20, secrecy="gm"))
    friend.do(spells.answer, row("Borin"), sefa, "Magical Armour", True)
    assert ["Sefa</bdi> to answer." in each.get("table").text for each in (player, friend)] == [False, True]


def test_the_gm_declares_for_one_whose_player_was_removed(schedule, begin, gm, player, friend, aldric, sefa):
    done(gm.post("set_deadline", limit="own", amount=1, unit=1))
    fight = begin([aldric, sefa])
    done(gm.post("remove_member", friend.seat.membership))
    done(player.post("ready", fight))
    schedule.run(hours=2)
    assert (state(), "Sefa: Declare for round 1.</b>" in gm.get("table").text) == ((1, False), True)
    says(gm, "Sefa", act="fight")
    schedule.work()
    assert state() == (2, False)
