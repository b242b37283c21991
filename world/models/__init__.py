from world.models.maps import Map, PartyMark, Pin
from world.models.nights import CalendarFeed, Night, NightAnswer, NightAward, Recap
from world.models.pages import Link, Page, PageWords, Revision
from world.models.pictures import Picture

__all__ = [
    "CalendarFeed",
    "Link",
    "Map",
    "Night",
    "NightAnswer",
    "NightAward",
    "Page",
    "PageWords",
    "PartyMark",
    "Picture",
    "Pin",
    "Recap",
    "Revision",
]
