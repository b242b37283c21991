import pytest
from django.core.exceptions import PermissionDenied

from adventures.models import Outing
from adventures.narrator import choices
from adventures.outings import ending, homecoming
from campaign import actions as campaigns
from campaign.awaited.waits import awaited
from campaign.clock import pass_time
from campaign.engine.refusal import Refusal
from campaign.models import Campaign, Event
from characters.advancement.actions import Step, level_up
from characters.advancement.experience import award_xp
from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from characters.harm.effects import add_effect
from characters.models import Effect, Item
from characters.pool import scores
from characters.pool.creation import create_random
from characters.pool.health import set_health
from characters.roster import seats
from combat.fights.actions import start_fight
from combat.models import Combatant
from delvekeep.deletion.delete_account import delete_account
from delvekeep.deletion.purge_campaign import purge
from magic.items.potions import drink
from plumbing.models import Job
from rules.clock import HOUR
from rules.pool import Health
from tests.adventures.narrator import playing
from tests.adventures.outings.going import (
    deliver,
    entry,
    finish,
    give,
    go,
    meanwhile,
    now,
    offered,
    outing_of,
)
from tests.cast import game_tables

SPOILS = "{xp 120} {loot 30 GP} {harm 3}"


def test_the_result_is_one_entry_that_only_a_gm_undoes_and_that_counts_once(group, gm, player, aldric):
    away = go(player, offered(group, SPOILS + " {time 20 minutes}"), aldric)
    clock, last = gm.seat.now, gm.last_event().number
    playing.choose(away, "Go in")
    before = game_tables()
    homecoming.run(Job.objects.get(kind=homecoming.KIND))
    deliver(away)
    result, after = gm.last_event(), game_tables()
    assert (result.number, gm.seat.now) == (last + 1, clock)
    assert (now(aldric).xp, now(aldric).purse.gold) == (120, 130_00)
    assert now(aldric).lost == playing.hero(away).lost != {}
    with pytest.raises(PermissionDenied):
        player.undo(result)
    gm.undo(result)
    deliver(away)
    assert game_tables() == before
    gm.undo()
    assert game_tables() == after
    assert gm.post("approve_outing", outing_of(away)).status_code == 422


def test_an_undone_result_can_be_brought_home_again_but_not_also_redone(group, gm, player, aldric):
    finish(away := go(player, offered(group, SPOILS), aldric))
    gm.undo()
    undoing = gm.last_event()
    gm.do(homecoming.approve, outing_of(away))
    with pytest.raises(Refusal):
        gm.undo(undoing)
    assert now(aldric).xp == 120


def test_a_result_waits_for_approval_and_a_look_at_it_changes_nothing(
    group, gm, player, aldric, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        finish(away := go(player, offered(group, SPOILS, needs_approval=True), aldric))
    before = game_tables()
    [(name, figures)] = homecoming.preview(gm.seat, outing_of(away)).figures
    assert (name, game_tables()) == ("Aldric", before)
    assert {("XP", "0", "120"), ("Purse", "100 GP", "130 GP")} < set(figures)
    assert [(it.user_id, it.what) for it in awaited(gm.seat)] == [(None, "outing")]
    assert player.post("approve_outing", outing_of(away)).status_code == 403
    gm.post("approve_outing", outing_of(away))
    assert (now(aldric).xp, awaited(gm.seat)) == (120, [])


def test_a_result_waits_for_a_fight_at_the_table(group, gm, player, aldric):
    away = go(player, offered(group, SPOILS), aldric)
    gm.do(start_fight, [aldric], "2 orcs 20")
    assert finish(away) == homecoming.SOON
    gm.do(homecoming.approve, outing_of(away))
    assert now(aldric).xp == 0
    meanwhile(gm, lambda act: Combatant.objects.filter(character=aldric).delete())
    assert (deliver(away), now(aldric).xp) == (0, 120)


def test_an_ending_that_may_be_turned_back_comes_home_once_it_is_accepted(group, player, aldric):
    finish(away := go(player, offered(group, "{end dead}", may_turn_back=True), aldric))
    away.do(choices.turn_back, playing.solo(away).turn)
    finish(away)
    assert not now(aldric).dead
    away.post("solo_accept_ending", turn=playing.solo(away).turn)
    deliver(away)
    assert now(aldric).dead
    assert away.post("solo_turn_back", turn=playing.solo(away).turn).status_code == 422
    assert away.post("undo", away.last_event().number).status_code == 403


def test_a_gm_calls_home_a_death_that_is_never_accepted(group, gm, player, aldric):
    finish(away := go(player, offered(group, "{end dead}", may_turn_back=True), aldric))
    gm.do(ending.call_home, outing_of(away))
    assert now(aldric).dead


def test_giving_up_brings_home_wounds_and_no_gains(group, player, aldric):
    away = go(player, offered(group, first=SPOILS + " {loot a Kite Shield}"), aldric)
    away.do(choices.give_up)
    deliver(away)
    assert (now(aldric).xp, now(aldric).purse.gold, bool(now(aldric).lost)) == (0, 100_00, True)
    assert "Not applied: Kite Shield" in entry(player)


@pytest.mark.parametrize("at_home", [False, True])
def test_a_level_is_taken_once(group, gm, player, aldric, at_home):
    gm.do(award_xp, {aldric: 300}, "Deeds")
    away, step = go(player, offered(group), aldric), Step(2, ("STR", "STR"))
    away.do(level_up, playing.hero(away), [step])
    if at_home:
        player.do(level_up, aldric, [step])
    finish(away)
    assert (now(aldric).level_taken, now(aldric).attributes) == (2, playing.hero(away).attributes)
    assert ("Not applied: level 2" in entry(gm)) == at_home


def test_wounds_from_both_places_add_up_but_do_not_kill(group, gm, player, aldric):
    away, con = go(player, offered(group), aldric), aldric.attributes["CON"]
    away.do(hurt, playing.hero(away), con - 3)
    gm.do(hurt, aldric, 5)
    finish(away)
    assert now(aldric).lost == {"CON": con - 1}
    assert "Not applied: the loss of 3 CON" in entry(gm)


def test_a_wound_that_heals_in_both_places_heals_once(group, gm, player, aldric):
    gm.do(hurt, aldric, 2)
    away = go(player, offered(group, "{heal 2}"), aldric)
    gm.do(pass_time, 3 * HOUR)
    finish(away)
    assert now(aldric).lost == {}


def test_effects_come_home_with_their_time_left_and_their_secrecy(group, gm, player, aldric):
    def put(name, hours, **columns):
        return lambda act, it: add_effect(act, Effect(character=it, name=name, **columns), hours * HOUR)

    meanwhile(gm, put("Brief", 1), aldric)
    meanwhile(gm, put("Long", 9), aldric)
    away = go(player, offered(group, "{time 2 hours}"), aldric)
    meanwhile(away, put("Doom", 5, secret=True), playing.hero(away))
    finish(away)
    left = {it.name: (it.ends - gm.seat.now) // HOUR for it in Effect.objects.filter(character=aldric)}
    assert left == {"Long": 6, "Doom": 2}
    assert "Doom" not in player.get("outing", outing_of(away)).text + player.get("log").text


def test_one_who_died_at_home_stays_dead(group, gm, player, aldric):
    away = go(player, offered(group, SPOILS + " {end dead}"), aldric)
    gm.do(confirm_death, aldric, overrule="A rock falls.")
    finish(away)
    assert (now(aldric).xp, aldric.deaths.count()) == (120, 1)


def test_a_removed_players_result_needs_approval(group, gm, player, aldric):
    away = go(player, offered(group, SPOILS), aldric)
    gm.do(seats.remove, player.seat.membership)
    finish(away)
    assert now(aldric).xp == 0
    assert "Under Khazan" not in away.get("solo").text


def test_an_archived_campaign_gets_its_result_when_it_reopens(group, gm, player, aldric):
    away = go(player, offered(group, SPOILS), aldric)
    gm.do(campaigns.archive, True)
    assert finish(away) == homecoming.LATER
    gm.post("archive_campaign")
    assert (deliver(away), now(aldric).xp) == (0, 120)


def test_a_run_outlives_a_campaign_that_is_deleted_and_purged(group, gm, player, aldric):
    away = go(player, offered(group, SPOILS), aldric)
    gm.do(campaigns.delete)
    assert finish(away) == homecoming.LATER
    purge(gm.campaign.pk, Campaign.objects.all())
    homecoming.run(Job.objects.get(kind=homecoming.KIND))
    assert not Outing.objects.exists()
    assert "nothing comes home" in away.get("solo").text


def test_a_gm_settles_the_outing_of_a_deleted_account(group, gm, player, aldric):
    outing = outing_of(go(player, offered(group, first=SPOILS), aldric))
    delete_account(player.user)
    assert gm.get("outing", outing).status_code == 200
    gm.post("call_outing_home", outing)
    assert "The GM calls Aldric home" in entry(gm)
    assert not any("by player" in str(each.lines) for each in Event.objects.all())


def test_dice_pool_points_are_spent_once_and_harm_adds_up(pool_group):
    gm, player = pool_group.gm, pool_group.player
    hero = player.do(create_random)
    gm.do(scores.grant_points, [hero], "Deeds", attribute_points=1)
    away = go(player, offered(pool_group, "{xp 2} {harm 2} {loot a sheepskin}"), hero)
    weakest = min(hero.attributes, key=hero.attributes.get)
    away.do(scores.raise_attribute, playing.hero(away), weakest)
    player.do(scores.raise_attribute, hero, weakest)
    gm.do(set_health, hero, Health.INJURED)
    finish(away)
    assert now(hero).attributes[weakest] == hero.attributes[weakest] + 1
    assert (now(hero).skill_points, now(hero).health) == (hero.skill_points + 2, "badly_injured")
    assert "sheepskin" in entry(gm).lower()
    assert entry(gm).count("Not applied") == 2


def test_a_poison_that_ticks_in_both_places_harms_once(group, gm, player, aldric):
    def poison(act, it):
        ticking = {"ticks": [1, 2, 3], "tick_every": HOUR, "next_tick": act.now + HOUR}
        add_effect(act, Effect(character=it, name="Rot", attribute="LUC", harmful=True, **ticking))

    meanwhile(gm, poison, aldric)
    away = go(player, offered(group, "{time 2 hours}"), aldric)
    meanwhile(gm, lambda act: pass_time(act, HOUR))
    finish(away)
    assert (now(aldric).lost["LUC"], Effect.objects.get(character=aldric).ticks) == (3, [3])


def test_a_potion_that_is_drunk_in_both_places_works_once(group, gm, player, aldric):
    name = "Enhancement Potion"
    give(gm, aldric, name, attribute="STR", power=1)
    away = go(player, offered(group), aldric)
    for person, who in ((player, aldric), (away, playing.hero(away))):
        person.do(drink, who, Item.objects.get(purse=who.purse_id, name=name))
    finish(away)
    assert Effect.objects.filter(character=aldric).count() == 1
