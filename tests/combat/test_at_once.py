"""Two parties, each in a fight of its own."""

import pytest

from adventures.models import Torch
from adventures.turns.light import light_torch
from campaign.awaited.waits import every_wait
from campaign.engine.refusal import Refusal
from campaign.models import Event
from characters.advancement.experience import award_xp
from characters.harm.effects import add_effect
from characters.models import Character, Effect
from combat.encounters import actions as encounters
from combat.fights import actions, endings
from combat.fights.on_table import on_table
from combat.models import Combatant, Fight
from combat.rounds import declarations, roll
from combat.rounds.apply import apply_round
from combat.rounds.melee import melee
from magic.casting.begin import Intent
from magic.casting.forms import CastForm
from parties.actions import create_party
from tests.adventures.delving import accepted, refusal, table
from tests.delvekeep.api.calling import Caller
from world.journal.recap_draft import _fights


@pytest.fixture
def heroes(group, gm, player, friend):
    aldric, sefa = group.hero("aldric", player), group.hero("sefa", friend)
    gm.do(create_party, "Scouts", [sefa])
    return aldric, sefa


@pytest.fixture
def both(gm, heroes):
    return [gm.do(actions.start_fight, [each], "2 slugs 1/500") for each in heroes]


def rolled(gm, fight):
    """Nobody is hurt in it."""
    gm.do(roll.roll_round, fight)
    gm.do(roll.edit_losses, fight, {row.character: 0 for row in Combatant.objects.filter(fight=fight)})


def play(gm, fight):
    rolled(gm, fight)
    gm.do(apply_round, fight)
    return gm.last_event()


def lay(gm, hero, lasts, **columns):
    gm.do(lambda act, who: add_effect(act, Effect(character=who, name="Hex", **columns), lasts), hero)


def left(gm, hero):
    return [each.ends - gm.seat.now for each in Effect.objects.filter(character=hero)]


def board_in(page):
    return page[page.index('<section id="fight"') :].partition("</section>")[0]


def test_each_is_shown_their_own_fight_and_can_look_at_the_other(gm, player, friend, both):
    assert ["Slug 1" in board_in(table(each)) for each in (gm, player, friend)] == [True, True, False]
    assert "Slug 3" in board_in(table(friend))
    assert "Slug 3" in board_in(table(gm, party=2))
    assert f"?party=2&amp;fight={both[1].pk}" in board_in(table(player))
    assert "Slug 3" in board_in(table(player, fight=both[1].pk))
    assert "Slug 1" in board_in(table(player, fight="none"))
    assert Caller(player).get("/fights/latest").json()["id"] == both[1].pk


def test_a_second_fight_costs_the_table_no_query(gm, heroes):
    gm.do(actions.start_fight, heroes[:1], "Slug 1")
    with_one = gm.queries("table")
    assert "All is quiet" in board_in(table(gm, party=2))
    answer = gm.post("quick_fight", line="Rat 5", characters=[heroes[1].pk], shown="named")
    assert answer.headers["HX-Redirect"].endswith(f"?party=2&fight={Fight.objects.last().pk}")
    assert gm.queries("table") == with_one


def test_the_gm_is_told_which_fight_waits_and_where(gm, both):
    assert "Needs you" not in board_in(table(gm))
    gm.do(roll.roll_round, both[1])
    (wait,) = (each for each in every_wait(gm.seat.campaign) if each.user_id is None)
    assert str(wait) == "Sefa: Round 1 is rolled. Apply it"
    assert "Slug 3" in board_in(gm.client.get(wait.url).text)
    assert board_in(table(gm)).count("Needs you") == 1
    assert any(line.startswith("Round 1 is rolled (Sefa): ") for line in gm.reads())


def test_nobody_is_in_two_by_joining_resuming_undoing_or_redoing(gm, heroes, both):
    aldric = heroes[0]
    with pytest.raises(Refusal, match="Aldric is in another fight"):
        gm.do(actions.bring_in, both[1], [aldric])
    gm.do(actions.pause, both[0])
    paused = gm.last_event()
    gm.do(actions.bring_in, both[1], [aldric])
    joined = gm.last_event()
    assert "Aldric is in another fight" in refusal(gm.post("resume_fight", both[0]))
    with pytest.raises(Refusal, match="in the way"):
        gm.undo(paused)
    gm.undo(joined)
    unjoined = gm.last_event()
    accepted(gm.post("resume_fight", both[0]))
    with pytest.raises(Refusal, match="in the way"):
        gm.undo(unjoined)


def test_what_lasts_runs_out_by_the_rounds_of_its_own_fight(gm, heroes, both):
    aldric, sefa = heroes
    lay(gm, aldric, 20)
    lay(gm, sefa, 20, ticks=[1, 1, 1, 1], tick_every=5, attribute="STR")
    gm.do(light_torch, sefa, overrule="A gift")
    began = gm.seat.now
    play(gm, both[0])
    assert (left(gm, aldric), left(gm, sefa), Torch.objects.get().ends - began) == ([10], [20], 3600)
    play(gm, both[0])
    assert (left(gm, aldric), Character.objects.get(pk=sefa.pk).lost) == ([], {})
    play(gm, both[1])
    assert (left(gm, sefa), Character.objects.get(pk=sefa.pk).lost) == ([10], {"STR": 2})
    assert (gm.seat.now, Torch.objects.get().ends - began) == (began, 3590)
    gm.do(endings.end_fight, both[0])
    play(gm, both[1])
    assert (gm.seat.now, left(gm, sefa)) == (began + 10, [])


def test_a_round_is_undone_and_redone_past_the_rounds_of_the_other_fight(gm, heroes, both):
    for each in heroes:
        lay(gm, each, 60)
    first = play(gm, both[0])
    play(gm, both[1])
    gm.undo(first)
    undoing = gm.last_event()
    assert [left(gm, each) for each in heroes] == [[60], [50]]
    play(gm, both[1])
    gm.undo(undoing)
    assert [left(gm, each) for each in heroes] == [[50], [40]]
    assert [each.round for each in Fight.objects.all()] == [2, 3]


def test_a_night_that_one_party_sleeps_does_nothing_to_the_others_rolled_round(group, gm, heroes):
    aldric, sefa = heroes
    for each in heroes:
        accepted(gm.post("harm", who=[each.pk], points="2", change="hurt", attribute="STR", armour="none"))
        lay(gm, each, 30, modifiers={"combat": 9})
    fight = gm.do(actions.start_fight, [sefa], "Slug 1/500")
    rolled(gm, fight)

    def totals():
        return [each.total.value for each in melee(gm.seat, Fight.objects.get()).rolls.values()]

    before = totals()
    accepted(gm.post("pass_night"))
    assert (left(gm, aldric), left(gm, sefa), totals()) == ([], [30], before)
    assert [group.loaded(each).character.lost.get("STR", 0) for each in heroes] == [0, 2]
    accepted(
        gm.client.post(f"{gm.url('pass_time')}?party=2", {"span": "1 min"}, headers={"HX-Request": "true"})
    )
    assert left(gm, sefa) == []


def test_a_spell_does_not_reach_into_the_other_fight(gm, heroes, both):
    caster, foe = Combatant.objects.get(character=heroes[1]), Character.objects.get(name="Slug 1")
    with pytest.raises(Refusal, match="Slug 1 is in another fight"):
        gm.do(declarations.declare_spell, caster, Intent("Magic Missile"), [foe], overrule="Taught")


def test_reinforcements_go_to_the_fight_that_is_chosen(gm, both):
    encounter = gm.do(encounters.prepare, "Wolves")
    accepted(gm.post("add_to_encounter", encounter, line="Wolf 10"))
    assert "Several fights" in refusal(gm.post("send_encounter", encounter, melee=1))
    assert "Send to <bdi>Sefa" in gm.get("choose_encounter").text
    accepted(gm.post("send_encounter", encounter, fight=both[1].pk, melee=1))
    assert Combatant.objects.get(character__name="Wolf").fight == both[1]


def test_each_summary_stays_with_its_party_and_leads_to_its_loot_and_xp(gm, player, friend, heroes, both):
    gm.do(endings.end_fight, both[1], "won")
    assert ["Victory" in board_in(table(each)) for each in (player, friend)] == [False, True]
    summary = board_in(table(gm, fight=both[1].pk))
    assert gm.url("drop_loot", 2) in summary and f'&amp;who={heroes[1].pk}"' in summary
    gm.do(endings.end_fight, both[0], "fled")
    gm.do(actions.start_fight, heroes[:1], "Rat 5")
    assert "Victory" in board_in(table(friend))
    assert board_in(table(gm)).count("<small>over") == 1
    lines = [line for event in Event.objects.order_by("number") for line in event.lines]
    assert _fights(lines) == [
        "Aldric against Slug 1 and Slug 2. The fight ends. The party flees.",
        "Sefa against Slug 3 and Slug 4. The fight (Sefa) ends. Victory.",
        "Aldric against Rat. It is not over yet.",
    ]


def test_a_level_to_take_is_no_need_of_a_fight(gm, player, heroes, both):
    gm.do(award_xp, {heroes[0]: 100_000}, "Valour")
    accepted(player.post("ready", both[0]))
    assert "level" in {wait.what for wait in every_wait(player.seat.campaign)}
    assert "Needs you" not in table(player)


def test_a_fight_keeps_its_name_when_people_run_away(group, gm, heroes):
    fight = gm.do(actions.start_fight, heroes, "slug 1/500")
    accepted(gm.post("declare_quickly", fight, heroes[0], choice="flee"))
    play(gm, fight)
    assert Combatant.objects.get(character=heroes[0]).left == "fled"
    assert [each.name for each in on_table(gm.seat)] == ["Aldric and Sefa"]


def test_a_spell_is_offered_no_target_in_another_fight(group, gm, player, heroes):
    borin = group.hero("borin", player, character_class="Wizard")
    gm.do(actions.start_fight, heroes, "slug 1/500")
    gm.do(actions.start_fight, [borin], "toad 1/500")
    form = CastForm(None, player.seat, group.loaded(borin), player.seat.book.powers["Magical Armour"])
    assert [each.character.name for each in form.suited] == ["Borin", "Toad"]
