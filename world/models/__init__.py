from world.models.nights import CalendarFeed, Night, NightAnswer
from world.models.pictures import Picture

__all__ = ["CalendarFeed", "Night", "NightAnswer", "Picture"]
