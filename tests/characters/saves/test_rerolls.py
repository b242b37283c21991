import pytest

from characters.harm import hazards
from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from characters.models import Effect, PendingRoll
from characters.saves import actions as saves
from characters.saves.answers import call_for_save
from characters.saves.charms import rerolls_left
from characters.saves.pending import waiting
from rules import save_chance, tnt
from tests.cast import game_tables


@pytest.fixture
def lucky(group):
    """Sefa, with two re-rolls a day, +4 on STR and +1 on INT."""
    return group.hero("sefa", items=(tnt.Item("Lucky Charm", power=2),))


def roll_of(who):
    return PendingRoll.objects.get(character=who)


def results(verdicts):
    return {each.character.name: each.success for each in verdicts}


@pytest.mark.parametrize("faces", ["1 2", "1 1"])
def test_a_failure_or_a_botch_waits_and_the_second_roll_stands(group, player, lucky, faces):
    assert player.do(saves.attempt, lucky, saves.SaveRequest("STR", 12), faces=faces) == []
    assert "Keep it" in player.get("table").text
    assert "Keep it" not in group.friend.get("table").text
    assert group.friend.post("reroll_save", roll_of(lucky)).status_code == 403
    assert results(player.do(saves.reroll, roll_of(lucky), faces="1 3")) == {"Sefa": False}
    assert rerolls_left(group.loaded(lucky)) == 1
    assert not PendingRoll.objects.exists()


def test_keeping_a_roll_spends_nothing(group, player, lucky):
    player.do(saves.attempt, lucky, saves.SaveRequest("STR", 12), faces="1 2")
    assert results(player.do(saves.keep, roll_of(lucky))) == {"Sefa": False}
    assert rerolls_left(group.loaded(lucky)) == 2


def test_a_success_or_a_blind_roll_gets_no_offer(player, lucky):
    assert results(player.do(saves.attempt, lucky, saves.SaveRequest("STR", 12), faces="6 5")) == {
        "Sefa": True
    }
    assert results(player.do(saves.attempt, lucky, saves.SaveRequest("STR", 999, secrecy="blind"))) == {
        "Sefa": False
    }


def test_a_roll_and_its_reroll_are_undone_together(gm, player, lucky):
    gm.do(call_for_save, [lucky], saves.SaveRequest("STR", 12))
    before = game_tables()
    player.post("answer_save", roll_of(lucky), faces="1 2")
    player.post("reroll_save", roll_of(lucky), faces="6 5")
    gm.undo()
    assert game_tables() == before


@pytest.mark.parametrize(("target", "waits"), [(10, False), (30, True)])
def test_a_shared_save_waits_for_a_charm_only_if_it_is_failing(gm, lucky, borin, target, waits):
    gm.do(call_for_save, [lucky, borin], saves.SaveRequest("STR", target, kind="together"))
    gm.do(saves.answer, roll_of(lucky), faces="1 2")
    verdicts = gm.do(saves.answer, roll_of(borin), faces="6 5")
    assert (verdicts == []) == waits
    if waits:
        verdicts = gm.do(saves.reroll, roll_of(lucky), faces="6 5")
    assert results(verdicts) == {"Sefa": True, "Borin": True}


def test_a_reroll_can_turn_an_opposed_save(group, gm, lucky):
    orc = group.creature()
    gm.do(
        lambda act, who, foe: saves.ask(act, [who], saves.SaveRequest("STR", kind="opposed"), (foe, "STR")),
        lucky,
        orc,
    )
    gm.do(saves.answer, roll_of(orc), faces="4 5")
    assert gm.do(saves.answer, roll_of(lucky), faces="1 2") == []
    assert results(gm.do(saves.reroll, roll_of(lucky), faces="6 5")) == {"Sefa": True, "Orc": False}


def test_a_veiled_target_and_its_odds_reach_only_the_gm(gm, player, lucky):
    gm.do(call_for_save, [lucky], saves.SaveRequest("STR", 777, veiled=True))
    player.post("answer_save", roll_of(lucky), faces="1 2")
    assert [(each.text, each.chance) for each in waiting(player.seat)] == [("STR save", None)]
    player.post("reroll_save", roll_of(lucky), faces="1 2")
    assert "777" not in str(player.reads())
    assert "Sefa rolls again: STR save against 777" in gm.reads()


def test_a_doubled_score_gives_the_adds_of_twice_the_score(gm, player, lucky):
    gm.do(call_for_save, [lucky], saves.SaveRequest("INT", 20, doubled=True))
    assert waiting(player.seat)[0].chance == save_chance(26 - 12, 20)
    assert results(player.do(saves.answer, roll_of(lucky), faces="2 4")) == {"Sefa": True}


def test_two_asks_in_one_event_stay_apart(gm, lucky):
    first, second = gm.do(
        lambda act, who: [saves.ask(act, [who], saves.SaveRequest("STR", 5)) for _ in "ab"], lucky
    )
    assert first[0].ask != second[0].ask


def test_a_reroll_can_put_out_a_fire(gm, player, lucky, borin):
    gm.do(hazards.ignite, borin)
    player.post("put_out", borin, helper=lucky.pk, faces="1 1")
    assert Effect.objects.exists()
    player.post("reroll_save", roll_of(lucky), faces="6 5")
    assert not Effect.objects.exists()


@pytest.mark.parametrize(("faces", "dead"), [("6 5", False), ("1 2", True)])
def test_a_plea_for_credit_waits_for_the_reroll(group, gm, player, lucky, faces, dead):
    fallen = group.hero("borin", xp=100)
    gm.do(hurt, fallen, 40)
    gm.do(confirm_death, fallen)
    plea = {"where": "The Virgin", "speaker": lucky.pk}
    player.post("resurrect", fallen, faces="1 2", **plea)
    assert "still pleading" in player.post("resurrect", fallen, faces="6 5", **plea).text
    player.post("reroll_save", roll_of(lucky), faces=faces)
    assert group.loaded(fallen).character.dead == dead
    assert fallen.pleas.filter(refused=True).exists() == dead
