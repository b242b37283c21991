from world.models.nights import CalendarFeed, Night, NightAnswer
from world.models.pages import Link, Page, Revision
from world.models.pictures import Picture
from world.models.recaps import Recap

__all__ = ["CalendarFeed", "Link", "Night", "NightAnswer", "Page", "Picture", "Recap", "Revision"]
