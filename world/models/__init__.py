from world.models.maps import Map, Mark, Pin
from world.models.nights import CalendarFeed, Night, NightAnswer, NightAward
from world.models.pages import Link, Page, Revision
from world.models.pictures import Picture
from world.models.recaps import Recap
from world.models.searching import PageWords

__all__ = [
    "CalendarFeed",
    "Link",
    "Map",
    "Mark",
    "Night",
    "NightAnswer",
    "NightAward",
    "Page",
    "PageWords",
    "Picture",
    "Pin",
    "Recap",
    "Revision",
]
