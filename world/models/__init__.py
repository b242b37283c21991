from world.models.maps import Map, PartyMark, Pin
from world.models.nights import CalendarFeed, Night, NightAnswer, NightAward, Recap
from world.models.pages import Kind, Link, Page, PageName, PageWords, Readers, Revision, Status
from world.models.pictures import Picture

__all__ = [
    "CalendarFeed",
    "Kind",
    "Link",
    "Map",
    "Night",
    "NightAnswer",
    "NightAward",
    "Page",
    "PageName",
    "PageWords",
    "PartyMark",
    "Picture",
    "Pin",
    "Readers",
    "Recap",
    "Revision",
    "Status",
]
