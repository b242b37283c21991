from datetime import timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from tests.world.nights.test_nights import address, events, propose
from world.models.nights import Night


def test_a_feed_without_nights_still_holds_a_component(player):
    (zone,) = Calendar.from_ical(Client().get(address(player)).content).subcomponents
    assert (zone.name, [each.name for each in zone.subcomponents]) == ("VTIMEZONE", ["STANDARD"])


def test_a_night_played_on_another_day_moves_there(gm):
    propose(gm)
    url, night = address(gm), Night.objects.get()
    (planned,) = events(url)
    gm.post("start_night", night=night.pk)
    gm.post("end_night", night, title="Delve", hours=2.5)
    (played,) = events(url)
    assert played.start == Night.objects.get().started_at.replace(microsecond=0)
    assert played.end - played.start == timedelta(hours=2.5)
    assert played["uid"] == planned["uid"]
    assert played["sequence"] > planned["sequence"]


@pytest.mark.parametrize(
    ("url", "reachable"),
    [
        ("", False),
        ("http://127.0.0.1:8000", False),
        ("http://192.168.1.20:8000", False),
        ("http://laptop.local:8000", False),
        ("https://delve.example.org", True),
    ],
)
def test_the_page_promises_updates_only_where_a_calendar_can_fetch_them(player, settings, url, reachable):
    settings.PUBLIC_URL = url
    feed = address(player)
    page = player.get("nights").text
    assert ("picks up changes" in page, "cannot follow it" in page) == (reachable, not reachable)
    assert f"{url}{feed}</code>" in page
    assert f'href="{feed}" download' in page
