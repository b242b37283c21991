"""A log of any length, written in bulk, for the test and the benchmark of what a page costs."""

from functools import partial

from django.db import connection

from benchmarks.measuring import cpu_seconds
from campaign.log import entries as log, index as log_index
from campaign.log.lines import EVERYONE, GMS
from campaign.models import Campaign, Event
from table.story.paging import PAGE as STORY_PAGE
from table.story.reading import Reading
from tests.cast import gather


def _event(campaign, number, kind, text, to=EVERYONE, *about):
    line = {"kind": kind, "text": text, "to": to.stored(), "throws": [], "total": None}
    line |= {"outcome": "", "working": [], "folded": False, "about": list(about), "data": {}}
    return Event(
        campaign=campaign, number=number, group=number, kind=kind, by_gm=True, game_time=0, lines=[line]
    )


def append(group, story):
    """An Event for each kind, text and audience. Gives the number of the first."""
    first = group.gm.last_event().number + 1
    events = [_event(group.campaign, number, *told) for number, told in enumerate(story, first)]
    log_index.add(*Event.objects.bulk_create(events, batch_size=1000))
    Campaign.objects.filter(pk=group.campaign.pk).update(last_event=events[-1].number)
    return first


def long_story(size):
    """400 entries of story, spread evenly among bookkeeping and what only GMs read."""
    group = gather(f"-story-{size}")
    rest = [("gear", "A rope is packed."), ("save", "A lurker listens.", GMS)]
    story = [rest[number % 2] for number in range(size)]
    for place in range(400):
        story[place * size // 400] = ("chat", "Onward.") if place % 4 == 0 else ("story", "Pillars drip.")
    first = append(group, story)
    return group.player.seat, first


def story_pages(seat, first):
    """By name, a function that loads all that one page of Story shows."""

    def load(**asked):
        reading = Reading(seat, "", asked)
        assert len(reading.beats) == STORY_PAGE
        return reading.new, reading.first_new, reading.opens_at

    middle = (first + seat.campaign.last_event) // 2
    return {
        "Story, the latest page": load,
        "Story, with no table talk": partial(load, talk=0),
        "Story, at an Event": partial(load, at=middle),
        "Story, where one left off": partial(load, left=first),
    }


def long_log(size):
    """What the filters want is all at the start, and the last third is secret. Gives a seat and sieves."""
    group = gather(str(size))
    hero = group.hero("aldric")
    story = [("loot", f"{hero} finds a coin.", EVERYONE, hero.pk)] * 100
    story += [("chat", "Onward.", EVERYONE)] * (size - 100 - size // 3)
    story += [("loot", f"{hero} misses a coin.", GMS, hero.pk)] * (size // 3)
    first = append(group, story)
    return group.player.seat, {
        "The latest page": log.WHOLE,
        "By night": log.LogFilter(first, first + 200),
        "By kind": log.LogFilter(family="goods"),
        "By character": log.LogFilter(character_id=hero.pk),
        "By all three": log.LogFilter(first, first + size // 2, "goods", hero.pk),
    }


def report():
    name = connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        logs = [long_log(1000), long_log(100_000)]
        for title in logs[0][1]:
            times = [
                cpu_seconds(partial(log.page, seat, None, log_filters[title]), 30)
                for seat, log_filters in logs
            ]
            print(title, *times, sep="\t")
        short, long = (story_pages(*long_story(size)) for size in (1000, 100_000))
        for title in short:
            print(title, *(cpu_seconds(pages[title], 30) for pages in (short, long)), sep="\t")
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)
