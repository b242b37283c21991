from datetime import datetime

import pytest
from django.urls import reverse

from campaign import actions as campaigns
from campaign.members import actions as members
from campaign.models import NoticeChoices
from campaign.notices.timing import release
from delvekeep import tasks
from tests.campaign.notices.reaching import ask, choose, sent_to
from tests.cast import Person

DIGEST, QUIET = {"timing": "digest"}, {"timing": "quiet", "quiet_from": 22}


@pytest.mark.parametrize(
    ("choices", "ready", "sent"),
    [
        (DIGEST | {"digest_hour": 8}, "2030-03-30 09:00Z", "2030-03-31 07:00Z"),
        # London's clocks skip 01:00 on the first of these days, and show it twice on the second.
        (DIGEST | {"digest_hour": 1}, "2030-03-30 09:00Z", "2030-03-31 01:00Z"),
        (DIGEST | {"digest_hour": 1}, "2030-10-26 09:00Z", "2030-10-27 00:00Z"),
        (DIGEST | {"digest_hour": 1}, "2030-10-27 00:30Z", "2030-10-28 01:00Z"),
        (QUIET, "2030-10-26 20:59Z", "2030-10-26 20:59Z"),
        (QUIET, "2030-10-26 21:00Z", "2030-10-27 08:00Z"),
        (QUIET, "2030-10-27 08:00Z", "2030-10-27 08:00Z"),
        (QUIET | {"quiet_from": 9, "quiet_until": 17}, "2030-01-05 16:59Z", "2030-01-05 17:00Z"),
    ],
)
def test_hours_are_those_on_the_readers_wall(choices, ready, sent):
    at = datetime.fromisoformat(ready)
    assert release(NoticeChoices(**choices), "Europe/London", at, at) == datetime.fromisoformat(sent)


def test_a_digest_spans_campaigns_except_in_a_shared_channel(stand_ins, clock, gm, player, aldric):
    other = Person(gm.user, campaigns.create_campaign(gm.user, "Salt Road", game="pool"))
    members.join(player.user, other.do(members.invite, "player", 7))
    choose(player, timing="digest", digest_hour=18)
    other.post("chat", text="/w player A rider comes")
    clock.passes(hours=1)
    ask(gm, aldric)
    clock.passes(hours=4, minutes=59)
    assert not sent_to(player)
    clock.passes(minutes=1)
    [[first, second]] = sent_to(player)
    assert first == "Under Khazan · Aldric: Roll a save on DEX against 10"
    assert second.startswith("Salt Road · ")
    assert sent_to(player, "hall") == [["Aldric: Roll a save on DEX against 10"]]


def test_quiet_hours_hold_what_is_still_due_and_send_it_as_one(stand_ins, clock, gm, player, aldric):
    choose(player, timing="quiet", quiet_from=11, quiet_until=16)
    for attribute in ("DEX", "STR", "CON"):
        ask(gm, aldric, attribute=attribute)
        clock.passes(hours=1)
    gm.undo()
    assert not sent_to(player)
    clock.passes(hours=1)
    assert sent_to(player) == [
        ["Aldric: Roll a save on DEX against 10", "Aldric: Roll a save on STR against 10"]
    ]


def test_choosing_at_once_lets_go_of_what_was_held(stand_ins, clock, gm, player, aldric):
    assert "two different hours" in choose(player, timing="quiet", quiet_from=8).text
    choose(player, timing="digest")
    ask(gm, aldric)
    clock.passes(hours=1)
    choose(player, timing="at_once")
    clock.passes()
    assert len(sent_to(player)) == 1


@pytest.mark.parametrize("hours", [DIGEST | {"digest_hour": 13}, QUIET | {"quiet_until": 13}])
def test_what_comes_just_before_the_hour_goes_with_the_rest(stand_ins, clock, gm, player, aldric, hours):
    choose(player, **hours)
    for attribute, minutes in (("DEX", 59), ("STR", 1)):
        ask(gm, aldric, attribute=attribute)
        clock.passes(minutes=minutes)
    assert [len(lines) for lines in sent_to(player)] == [2]
    clock.passes(days=1)
    assert not sent_to(player)


def test_a_test_waits_for_no_sweep_of_notices_and_leads_back_to_its_result(stand_ins, player):
    assert player.client.post(reverse("test_notices")).url.endswith("#test")
    tasks.sweep_jobs()
    assert len(sent_to(player)) == 1
    assert 'id="test"' in player.client.get(reverse("notice_choices")).text
