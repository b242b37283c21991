from datetime import timedelta

import pytest
from django.db import OperationalError

from campaign.awaited.marks import note_seen
from campaign.awaited.waits import awaited
from campaign.deadlines import job
from campaign.deadlines.away import is_away
from campaign.deadlines.due import deadline_of
from campaign.models import Campaign, Event
from characters.models import PendingRoll, PendingSkillTest
from characters.pool import skill_tests
from characters.pool.hands import Approach
from characters.saves.actions import SaveRequest
from characters.saves.answers import call_for_save
from combat.by_post import defaults
from plumbing.models import Job
from tests.adventures.delving import entered, press, prompt
from tests.campaign.awaited.test_waits import TOLL
from tests.campaign.deadlines.schedule import done, told, waits
from tests.characters.pool.company import travellers


def ask(gm, *who, **details):
    gm.do(call_for_save, list(who), SaveRequest("DEX", 20, **details))


def allow(gm, days=2):
    done(gm.post("set_deadline", limit="own", amount=days, unit=24))


def deadline(person):
    return deadline_of(person.seat.campaign, awaited(person.seat)[0])


def ask_for_a_test(pool_group):
    mira = travellers(pool_group)[0]
    pool_group.gm.do(skill_tests.ask, [mira], skill_tests.SkillTest(Approach("Body", "")))


def test_nothing_is_done_until_a_gm_asks(schedule, gm, player, aldric, django_assert_num_queries):
    done(player.post("leave_orders", aldric, saves="on"))
    done(player.post("go_away"))
    ask(gm, aldric)
    schedule.run(hours=2000)
    assert (waits(player), deadline(player), Job.objects.count()) == ([("save", "Aldric")], None, 0)
    with django_assert_num_queries(1):
        job.sweep()


def test_a_missed_save_is_rolled_once_and_marked_and_its_player_hears(schedule, gm, player, friend, aldric):
    allow(gm)
    ask(gm, aldric)
    assert deadline(player) == (schedule.now + timedelta(days=2), "the save is rolled")
    assert "Then the save is rolled." in player.get("by_post").text
    schedule.run(hours=47)
    assert PendingRoll.objects.exists()
    schedule.run(hours=500)
    schedule.run(hours=500)
    assert not PendingRoll.objects.exists()
    assert friend.reads().count("Aldric missed a deadline, so the save is rolled.") == 1
    assert (told(player), told(gm)) == ("You missed a deadline, so the save is rolled", "")
    note_seen(player.seat, player.last_event().number)
    assert waits(player) == []


def test_an_undone_default_gets_its_full_time_again(schedule, gm, player, aldric):
    allow(gm)
    ask(gm, aldric)
    schedule.run(hours=49)
    gm.undo()
    schedule.run(hours=47)
    assert waits(player) == [("save", "Aldric")]
    schedule.run(hours=2)
    assert waits(player) == [("missed", "Aldric")]


def test_a_secret_save_is_missed_in_secret(schedule, gm, friend, aldric):
    allow(gm)
    ask(gm, aldric, secrecy="private")
    schedule.run(hours=49)
    assert "Aldric missed a deadline, so the save is rolled." in set(gm.reads()) - set(friend.reads())


def test_a_deadline_is_counted_from_when_it_is_set_and_can_be_extended_or_cancelled(
    schedule, gm, player, friend, aldric, sefa
):
    ask(gm, aldric, sefa)
    schedule.run(hours=100)
    allow(gm)
    first = deadline(player)[0]
    assert first == schedule.now + timedelta(days=2)
    his, hers = (awaited(each.seat)[0].identity for each in (player, friend))
    assert player.post("extend_deadlines", waits=his, limit="none", unit=1).status_code == 403
    assert gm.post("extend_deadlines", waits=his, limit="own", amount=60, unit=24).status_code == 422
    done(gm.post("extend_deadlines", waits=his, limit="own", amount=5, unit=1))
    done(gm.post("extend_deadlines", waits=hers, limit="none", unit=1))
    assert (deadline(player)[0], deadline(friend)) == (first + timedelta(hours=5), None)
    schedule.run(hours=1000)
    assert waits(gm) == [("save", "Sefa")]


def test_one_wait_can_have_a_deadline_where_the_campaign_has_none(schedule, gm, player, aldric):
    ask(gm, aldric)
    done(gm.post("extend_deadlines", waits=awaited(gm.seat)[0].identity, limit="own", amount=3, unit=1))
    schedule.run(hours=3)
    assert waits(player) == [("missed", "Aldric")]


@pytest.mark.parametrize("amount", ["", "0", "61", "1.5", "soon"])
def test_a_span_that_makes_no_sense_is_refused(gm, amount):
    assert "amount" in gm.post("set_deadline", limit="own", amount=amount, unit=24).json()["errors"]
    assert gm.seat.campaign.pace == {}


def test_an_archived_campaign_keeps_no_deadline_and_reopens_with_full_time(schedule, gm, player, aldric):
    allow(gm)
    ask(gm, aldric)
    done(gm.post("archive_campaign", on="on"))
    schedule.run(hours=100)
    done(gm.post("archive_campaign"))
    assert deadline(player)[0] == schedule.now + timedelta(days=2)


def test_two_workers_that_find_the_same_thing_due_do_it_once(schedule, gm, aldric, monkeypatch):
    allow(gm)
    ask(gm, aldric)
    schedule.now += timedelta(days=3)
    found = job._next(gm.seat.campaign)
    schedule.run()
    last = gm.last_event()
    monkeypatch.setattr(job, "_next", lambda campaign: found)
    job._step(gm.campaign.pk)
    assert gm.last_event() == last


def test_a_fault_in_one_campaign_is_told_to_its_gm_and_stops_no_other(
    schedule, gm, aldric, pool_group, monkeypatch
):
    allow(gm)
    allow(pool_group.gm)
    ask(gm, aldric)
    ask_for_a_test(pool_group)
    monkeypatch.setattr(defaults, "answer_save", lambda act, roll: 1 / 0)
    schedule.run(hours=49)
    assert not PendingSkillTest.objects.exists()
    assert "could not be done for them, because something went wrong on the server" in told(gm)
    assert not Campaign.objects.exclude(due_at=None).exists()
    done(gm.post("answer_save", PendingRoll.objects.get()))
    assert waits(gm) == []


def test_a_database_that_is_away_only_delays_the_default(schedule, gm, player, aldric, monkeypatch):
    def fail(act, roll):
        raise OperationalError

    allow(gm)
    ask(gm, aldric)
    with monkeypatch.context() as patch:
        patch.setattr(defaults, "answer_save", fail)
        schedule.run(hours=49)
    assert (waits(player), Job.objects.get().asked_by) == ([("save", "Aldric")], gm.user)
    schedule.run(hours=1)
    assert waits(player) == [("missed", "Aldric")]


def test_orders_are_obeyed_without_a_sweep_and_not_again_after_an_undo(schedule, gm, player, friend, aldric):
    done(gm.post("obey_orders", on="on"))
    assert [each.post("leave_orders", aldric, saves="on").status_code for each in (friend, gm)] == [403, 403]
    done(player.post("leave_orders", aldric, saves="on"))
    assert "Roll my saves." in gm.get("by_post").text
    ask(gm, aldric)
    assert waits(gm) == []
    schedule.work()
    assert not PendingRoll.objects.exists()
    assert "Aldric acts on standing orders." in friend.reads()
    gm.undo()
    schedule.run(hours=100)
    assert waits(player) == [("save", "Aldric")]


def test_nobody_waits_for_a_player_until_the_day_that_they_are_back(schedule, gm, player, aldric):
    done(gm.post("obey_orders", on="on"))
    today = schedule.now.date()
    assert [player.post("go_away", back_on=day).status_code for day in (today, "3/4", "9999-12-31")] == [
        422
    ] * 3
    done(player.post("go_away", back_on=today + timedelta(days=3)))
    assert "away until" in gm.get("table").text
    ask(gm, aldric)
    schedule.work()
    assert Event.objects.filter(kind="deadline").get().lines[0]["data"] == {"default": "away"}
    schedule.run(hours=72)
    ask(gm, aldric)
    schedule.run()
    assert (is_away(player.seat.membership), waits(player)) == (False, [("save", "Aldric")])
    done(player.post("go_away"))
    done(player.post("come_back"))
    schedule.run()
    assert waits(player) == [("save", "Aldric")]


def test_what_do_you_do_lapses_and_the_gm_hears_that_it_is_over(schedule, gm, player, aldric):
    allow(gm)
    done(gm.post("chat", text="/ask"))
    assert deadline(player)[1] == "the question lapses"
    schedule.run(hours=48)
    assert (waits(player), waits(gm)) == ([("missed", "")], [("answered", "")])
    assert "player did not answer" in gm.get("campaign").text
    gm.undo()
    assert (waits(player), deadline(player)[1]) == ([("prompt", "")], "the question lapses")


def test_a_toll_goes_to_the_gm_once_all_who_could_pay_are_away_or_late(schedule, gm, friend, aldric, sefa):
    allow(gm)
    done(gm.post("obey_orders", on="on"))
    done(friend.post("go_away"))
    entered(gm, TOLL)
    press(gm, "pay")
    schedule.run(hours=47)
    assert "left to you" not in told(gm)
    schedule.run(hours=1)
    assert "Pay a toll, or refuse. It is left to you" in told(gm)
    done(gm.post("refuse_toll", prompt("pay")))
    assert told(gm) == "The toll is answered. Say what follows"
