"""A campaign's game nights in iCalendar: names and times, which every member may see."""

from datetime import datetime, timedelta

from icalendar import Calendar, Event, Timezone, TimezoneStandard

from campaign.models import Campaign
from world.models import Night

STATUS = {"proposed": "TENTATIVE", "fixed": "CONFIRMED", "cancelled": "CANCELLED"}


def calendar(campaign: Campaign, url: str) -> bytes:
    feed = Calendar()
    feed.add("prodid", "-//Delvekeep//Game nights//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", campaign.name)
    # A calendar must hold a component even when no night is planned (RFC 5545, 3.6).
    feed.add_component(_utc())
    for night in campaign.nights.all():
        feed.add_component(_event(campaign, night, url))
    return bytes(feed.to_ical())


def _utc() -> Timezone:
    always = TimezoneStandard()
    always.add("dtstart", datetime(1970, 1, 1))
    always.add("tzoffsetfrom", timedelta(0))
    always.add("tzoffsetto", timedelta(0))
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(always)
    return zone


def _event(campaign: Campaign, night: Night, url: str) -> Event:
    proposed = night.state == Night.State.PROPOSED
    # Once a night is played, what happened replaces what was planned.
    start, hours = night.started_at or night.starts_at, float(night.hours or night.planned_hours)
    event = Event()
    event.add("uid", str(night.uid))
    event.add("sequence", night.sequence)
    event.add("dtstamp", night.changed_at)
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(hours=hours))
    event.add("summary", f"{campaign.name}: {night.title}{' (proposed)' if proposed else ''}")
    event.add("status", STATUS[night.state])
    event.add("transp", "OPAQUE" if night.state == Night.State.FIXED else "TRANSPARENT")
    event.add("url", url)
    return event
