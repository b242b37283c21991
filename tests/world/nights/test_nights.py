import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from campaign.members import actions as members
from world.models.nights import CalendarFeed, Night


def propose(gm, **fields):
    usual = {"title": "Delve", "date": "2099-03-22T19:00", "zone": "Europe/London", "hours": 4, "weeks": 1}
    return gm.post("propose_nights", **usual | fields)


def address(person):
    person.post("renew_calendar_feed")
    return CalendarFeed.objects.get(member__user=person.user).get_absolute_url()


def events(url):
    return Calendar.from_ical(Client().get(url).content).walk("VEVENT")


def award_form(gm, night):
    url = re.search(r'hx-get="([^"]*\?hours=[^"]*)"', gm.get("night", night).text)[1]
    return gm.client.get(unescape(url)).context["panel"].form


def test_a_weekly_night_keeps_its_local_time_when_the_clocks_change(gm):
    propose(gm, weeks=2)
    assert [night.starts_at.hour for night in Night.objects.all()] == [19, 18]


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"date": "2099-03-29T01:30"}, "date", "does not exist"),
        ({"second": "2099-10-25T01:30"}, "second", "happens twice"),
        ({"date": "2099-03-22T01:30", "weeks": 2}, "weeks", "29 March 2099 does not exist"),
        ({"date": "2001-01-01T19:00"}, "date", "has passed"),
        ({"date": "9999-12-31T23:00"}, "date", "between the years"),
        ({"date": "soon"}, "date", "a date and a time"),
        ({"zone": "Khazan"}, "zone", "from the list"),
    ],
)
def test_a_bad_time_is_refused_beside_its_field(gm, fields, field, words):
    assert words in propose(gm, **fields).json()["errors"][field][0]
    assert not Night.objects.exists()


def test_the_browser_sets_the_zone_once_and_the_user_can_change_it(gm, player):
    propose(gm)
    for zone in ("Asia/Tokyo", "Europe/Paris"):
        player.client.post("/accounts/time-zone/", {"zone": zone, "guessed": 1})
    assert "23 Mar 2099, 04:00 (Asia/Tokyo)" in player.get("nights").text
    player.client.post("/accounts/time-zone/", {"zone": "America/New_York"})
    assert "22 Mar 2099, 15:00 (America/New York)" in player.get("nights").text


def test_home_asks_until_answered_and_again_after_a_move(gm, player):
    propose(gm, second="2099-03-23T19:00")
    first, second = Night.objects.all()
    assert player.post("fix_night", first).status_code == 403
    gm.post("fix_night", first, drop_rivals="on")
    assert player.post("answer_night", second, reply="yes").status_code == 422
    assert "Can you come?" in player.get("campaign").text
    player.post("answer_night", first, reply="maybe")
    assert "Can you come?" not in player.get("campaign").text
    assert "1 maybe" in gm.get("nights").text
    gm.post("move_night", first, title="Delve", date="2099-04-01T19:00", zone="UTC", hours=3)
    assert "Can you come?" in player.get("campaign").text


def test_the_feed_keeps_a_nights_identity_and_its_title_as_text(gm, player):
    propose(gm, title="Ale; END:VEVENT, <b>")
    url = address(player)
    (before,) = events(url)
    gm.post("cancel_night", Night.objects.get())
    (after,) = events(url)
    assert (after["uid"], after["sequence"], after["status"]) == (before["uid"], 1, "CANCELLED")
    assert after["summary"] == "Under Khazan: Ale; END:VEVENT, <b>"


def test_a_feed_stops_when_replaced_revoked_or_left(player, friend):
    replaced, revoked, left = address(player), address(player), address(friend)
    assert [Client().get(url).status_code for url in (replaced, revoked, left)] == [404, 200, 200]
    player.post("revoke_calendar_feed")
    friend.do(members.leave)
    assert [Client().get(url).status_code for url in (revoked, left)] == [404, 404]


def test_ending_a_night_fills_in_the_award_for_those_who_came(group, gm, player, friend, aldric):
    group.hero("borin", friend)
    gm.post("start_night", night=0)
    assert gm.post("start_night", night=0).status_code == 422
    assert "End the night" in gm.get("table").text
    Night.objects.update(started_at=timezone.now() - timedelta(hours=3, minutes=28))
    player.post("chat", text="Here!")
    night = Night.objects.get()
    offered = gm.get("end_night", night).context["panel"].form.initial
    assert (offered["hours"], offered["attended"]) == (3.5, [gm.user.pk, player.user.pk])
    gm.post("end_night", night, **offered)
    assert award_form(gm, night).initial == {"hours": "3.5", "who": [str(aldric.pk)]}
    assert ["the recap" in each.get("night", night).text for each in (gm, player)] == [True, False]
    gm.post("correct_night", night, title="Short", hours=2, attended=[gm.user.pk])
    assert award_form(gm, night).initial == {"hours": "2", "who": [""]}


def test_a_record_lists_the_awards_that_stand_between_its_night_and_the_next(gm, aldric):
    gm.post("award_xp", who=[aldric.pk], amount=1, reason="Too early")
    gm.post("start_night", night=0)
    night = Night.objects.get()
    gm.post("end_night", night, title="Delve", hours=2)
    assert "Already awarded" not in gm.get("night", night).text
    gm.post("award_xp", who=[aldric.pk], amount=2, reason="A slip")
    gm.undo()
    gm.post("award_xp", who=[aldric.pk], amount=200, reason="The delve")
    gm.post("start_night", night=0)
    gm.post("award_xp", who=[aldric.pk], amount=3, reason="Too late")
    assert re.findall(r"gains \d+ XP: [\w ]+", gm.get("night", night).text) == ["gains 200 XP: The delve"]


def test_a_dice_pool_night_leads_to_the_grant_of_points(pool_group):
    gm = pool_group.gm
    gm.post("start_night", night=0)
    gm.post("end_night", Night.objects.get(), title="Ferry", hours=2)
    assert "skill_points" in award_form(gm, Night.objects.get()).fields
