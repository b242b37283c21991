from world.models.nights import CalendarFeed, Night, NightAnswer
from world.models.pictures import Picture
from world.models.recaps import Recap

__all__ = ["CalendarFeed", "Night", "NightAnswer", "Picture", "Recap"]
