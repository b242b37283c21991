from world.models.maps import Map, PartyMark, Pin
from world.models.nights import CalendarFeed, Night, NightAnswer, NightAward
from world.models.pages import Link, Page, Revision
from world.models.pictures import Picture
from world.models.recaps import Recap
from world.models.search import PageWords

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
