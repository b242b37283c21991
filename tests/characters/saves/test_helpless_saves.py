"""The dying throw no dice, and nothing waits on them for ever."""

import pytest

from characters.harm.actions import heal, hurt
from characters.models import PendingRoll
from characters.saves import actions as saves
from characters.saves.answers import call_for_save


def fell(group, character):
    group.gm.do(hurt, character, group.loaded(character).view.health.value)


def roll_of(character):
    return PendingRoll.objects.get(character=character)


def test_a_pending_save_of_the_dying_fails_without_dice(group, gm, player, borin):
    gm.do(call_for_save, [borin], saves.SaveRequest("DEX", 1))
    fell(group, borin)
    assert "dying, and cannot roll" in player.get("table").text and "to succeed" not in gm.get("table").text
    assert "cannot roll" in player.post("answer_save", roll_of(borin), faces="6 5").json()["errors"][""][0]
    player.post("answer_save", roll_of(borin))
    event = player.last_event()
    assert event.lines[0]["text"] == "Borin is dying, and fails the DEX save without a roll."
    assert not event.rolled and not PendingRoll.objects.exists()


def test_the_verdict_that_a_cast_waits_for_is_a_failure(group, gm, borin):
    (roll,) = gm.do(saves.ask, [borin], saves.SaveRequest("INT", 1))
    fell(group, borin)
    assert gm.do(saves.answer, roll) == [saves.Verdict(roll.ask, borin, success=False, excused=False)]


def test_someone_healed_in_time_rolls_after_all(group, gm, player, borin):
    gm.do(call_for_save, [borin], saves.SaveRequest("DEX", 1))
    fell(group, borin)
    gm.do(heal, borin, 10)
    player.post("answer_save", roll_of(borin), faces="6 5")
    assert player.last_event().lines[0]["outcome"] == "success"


@pytest.mark.parametrize("last", [0, 1])
def test_the_others_go_on_together_without_the_dying(group, gm, borin, sefa, last):
    gm.do(call_for_save, [borin, sefa], saves.SaveRequest("STR", 5, kind="together"))
    fell(group, borin)
    answers = [(borin, ""), (sefa, "6 5")]
    for who, faces in (answers[1 - last], answers[last]):
        gm.post("answer_save", roll_of(who), faces=faces)
    line = gm.last_event().lines[-1]
    assert (line["text"], line["outcome"]) == ("Together against 5", "success")
    assert line["total"] == 11 + group.loaded(sefa).view.save_adds("STR").value
    assert not PendingRoll.objects.exists()


def test_the_dying_lose_an_opposed_save(group, gm, borin, sefa):
    gm.do(saves.ask, [sefa], saves.SaveRequest("STR", kind="opposed"), (borin, "STR"))
    fell(group, borin)
    gm.post("answer_save", roll_of(borin))
    gm.post("answer_save", roll_of(sefa), faces="1 2")
    assert gm.reads()[-1].startswith("Sefa beats Borin")


def test_the_table_names_each_awaited_character_once(gm, friend, borin, aldric):
    for asked in ([borin], [aldric, borin], [borin]):
        gm.do(call_for_save, asked, saves.SaveRequest("DEX", 10))
    assert (
        "Waiting for</span> <bdi>Aldric</bdi>, <bdi>Borin</bdi> (3 rolls)</summary>"
        in friend.get("table").text
    )
