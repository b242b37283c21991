"""A campaign's game nights in iCalendar: names and times, which every member may see."""

from datetime import timedelta

from icalendar import Calendar, Event

from campaign.models import Campaign
from world.models.nights import Night

STATUS = {"proposed": "TENTATIVE", "fixed": "CONFIRMED", "cancelled": "CANCELLED"}


def calendar(campaign: Campaign, url: str) -> bytes:
    feed = Calendar()
    feed.add("prodid", "-//Delvekeep//Game nights//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", campaign.name)
    for night in campaign.nights.all():
        feed.add_component(_event(campaign, night, url))
    return bytes(feed.to_ical())


def _event(campaign: Campaign, night: Night, url: str) -> Event:
    proposed = night.state == Night.State.PROPOSED
    event = Event()
    event.add("uid", str(night.uid))
    event.add("sequence", night.sequence)
    event.add("dtstamp", night.changed_at)
    event.add("dtstart", night.starts_at)
    event.add("dtend", night.starts_at + timedelta(hours=night.planned_hours))
    event.add("summary", f"{campaign.name}: {night.title}{' (proposed)' if proposed else ''}")
    event.add("status", STATUS[night.state])
    event.add("transp", "OPAQUE" if night.state == Night.State.FIXED else "TRANSPARENT")
    event.add("url", url)
    return event
